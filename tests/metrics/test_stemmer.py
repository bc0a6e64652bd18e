from gistline.metrics.stemmer import stem_all

STEMS = {
    "caresses": "caress",
    "hoping": "hope",
    "relational": "relat",
    "yelling": "yell",
    "geese": "goose",  # from WordNet
    "was": "was",  # too short to be stemmed
    "ies": "ies",
    "professional": "profess",  # Porter's own rules stop at "profession"
}


def test_stems_are_those_of_rouge_155():
    assert stem_all(list(STEMS)) == list(STEMS.values())
    assert stem_all([]) == []
