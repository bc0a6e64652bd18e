import pytest

from gistline.text.document import Document


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The ferry leaves at noon.", "en"),
        ("Quarterly sales up", "en"),
        ("The café in Zürich is shut.", "en"),
        ("渡轮中午出发。", "zh"),
        ("我們用 Python 和 NumPy 處理這些資料。", "zh"),
        ("The word 海 means sea, and it is common in the names of cities.", "en"),
        ("Le bateau part à midi, et il est souvent en retard sur les horaires.", "other"),
        ("Die Fähre fährt am Mittag ab und ist nicht oft pünktlich.", "other"),
        ("Паром отходит в полдень.", "other"),
        ("連絡船は正午に出発します。", "other"),
    ],
)
def test_detects(text, language):
    assert Document(text).language == language
