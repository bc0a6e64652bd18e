import pytest

from gistline.extract import wording


@pytest.mark.parametrize(
    ("line", "is_flawed"),
    [
        ("“We shall rebuild.", True),
        ('It was a shock," she said.', True),
        ("'We shall rebuild.", True),
        ("The mayor said: 'We shall rebuild.'", False),
        ("The players' union didn't agree.", False),
        ("Our staff contributed to this report.", True),
        ("The bridge at dawn", True),
        ("The causes are these:", True),
        ("他说：“我们会重建。", True),
        ("他说：“我们会重建。”", False),
    ],
)
def test_flaws(line, is_flawed):
    assert wording.is_flawed(line, is_clause=False) == is_flawed


@pytest.mark.parametrize(
    ("line", "leans"),
    [
        ("However, the dam held.", True),
        ("She resigned.", True),
        ("It burst in May.", True),
        ("It is clear that the dam held.", False),
        ("This report covers two dams.", False),
        ("Hens lay fewer eggs in winter.", False),
        ("然而，大坝没有垮。", True),
        ("大坝没有垮。", False),
    ],
)
def test_leaning_on_what_came_before(line, leans):
    assert bool(wording.PRONOUN.match(line) or wording.LOOKS_BACK.match(line)) == leans


@pytest.mark.parametrize(
    ("before", "unit", "is_scrap"),
    [
        ("if:\n\n(a) ", "rent is late;", True),
        ("(a) ", "Rent is due.", False),
        ("", "2.1 Grant of Patent License.", True),
        ("Terms\n\n   3. ", "Grant of Patent License.", True),
        ("3. ", "Acme Foods grants a Patent License.", False),
        ("3. ", "NO WARRANTY IS GIVEN.", False),
        ("", '1.2. "Premises" shall mean the second floor.', True),
        ("", "The term “Goods” refers to all that is sold.", True),
        ("", '"We will stay," she said, and she means it.', False),
        ("It began in 1825. ", "Blame John Brown.", False),
        ("( in may . ) ", "rent rose .", False),
    ],
)
def test_scraps_of_an_outline(before, unit, is_scrap):
    assert wording.is_outline_scrap(unit, before + unit, len(before)) == is_scrap
