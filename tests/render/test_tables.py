from gistline.render.tables import Table


def test_columns_line_up_with_wide_characters():
    table = Table("Scores", ["System", "F1"], [["摘要", "1.0"], ["a", "10.5"]], "A note.")
    assert table.to_text().split("\n") == [
        "Scores",
        "System    F1",
        "摘要     1.0",
        "a       10.5",
        "A note.",
    ]
