import pytest

from gistline.read.pdf.hyphens import Hyphens


def joined(broken, producer, elsewhere=""):
    head, tail = broken.split("|")
    hyphens = Hyphens([f"a {head}", f"{tail} b", elsewhere], producer)
    return (hyphens.without_break(head, tail) or head) + tail


@pytest.mark.parametrize(
    "broken",
    [
        "infor-|mation",
        "sail-|cloth",
        "neigh-|bouring",
        "token-|ization",
        "Hal-|loran",
        "Well-|ington",
        "UNES-|CO",
    ],
)
def test_a_typesetter_s_hyphen_goes(broken):
    assert joined(broken, "pdfTeX") == broken.replace("-|", "")


@pytest.mark.parametrize(
    "broken",
    ["well-|known", "long-|term", "state-of-|the-art", "anti-|Roman", "COVID-|19", "12-|year", "EU-|funded"],
)
@pytest.mark.parametrize("producer", ["pdfTeX", "Microsoft Word"])
def test_a_word_s_own_hyphen_stays(broken, producer):
    assert joined(broken, producer) == broken.replace("|", "")


def test_the_document_s_own_spelling_outweighs_the_word_list():
    assert joined("north-|east", "pdfTeX", elsewhere="to the north-east") == "north-east"
    assert joined("tide-|gauge", "pdfTeX", elsewhere="a tidegauge") == "tidegauge"


def test_a_word_processor_is_taken_to_hyphenate_only_where_it_shows():
    assert joined("north-|east", "Microsoft Word") == "north-east"
    assert joined("infor-|mation", "Microsoft Word") == "information"
