from gistline.generate.vocabulary import Vocabulary
from gistline.nn.symbols import END, SYMBOLS, UNKNOWN


def test_words_that_cannot_be_written_are_named_by_their_first_place_in_the_article():
    vocabulary = Vocabulary([*SYMBOLS, "the", "NASA", "moon", "sun"], written=7)
    source = ["the", "orion", "moon", "orion"]
    assert vocabulary.encode_article(source) == ([5, UNKNOWN, 7, UNKNOWN], [5, 8, 9, 8])
    summary = vocabulary.encode_summary(["nasa", "moon", "orion", "sun", "mars"], source)
    assert summary == [6, 9, 8, UNKNOWN, UNKNOWN, END]
    assert vocabulary.decode(summary[:3], source) == ["nasa", "moon", "orion"]
    assert vocabulary.spelling_of("nasa") == "NASA"
