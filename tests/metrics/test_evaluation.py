import json

import pytest

from gistline.core.errors import InputError, OptionError
from gistline.metrics.evaluation import evaluate
from gistline.metrics.rouge import rouge

SOURCES = [
    "The dam broke. Water rose fast. People fled north.",
    "Prices fell. Shops closed. Nobody knew why.",
]
REFERENCES = ["The dam broke.\nPeople ran.", "Prices fell."]
SYSTEMS = {"copy": ["The dam broke.", "Prices fell."], "echo": ["Water rose. Water rose.", ""]}


def test_systems_are_scored_profiled_and_tested_against_the_first():
    done = []
    values = json.loads(
        json.dumps(evaluate(SYSTEMS, REFERENCES, SOURCES, zones=3, on_progress=done.append).to_dict())
    )
    copy, echo = values["systems"]

    assert (values["documents"], sum(done)) == (2, 2)
    assert copy["rouge1"]["f1"] == rouge(SYSTEMS["copy"], REFERENCES)["rouge1"].f1 == (6 / 8 + 1) / 2
    assert "against_first" not in copy["rouge1"]
    assert echo["rouge1"]["against_first"]["difference"] == -copy["rouge1"]["f1"]
    assert (echo["words"], echo["sentences"], echo["characters"], echo["empty"]) == (2, 1, 11, 1)
    assert echo["repeated"]["1"] == 0.5 / 2
    assert echo["novel"]["2"] == pytest.approx(1 / 3 / 2)
    assert echo["positions"]["counts"] == [0, 2, 0]
    assert values["references"]["positions"]["counts"] == [2, 0, 1]


def test_without_sources_there_are_no_positions_or_novel_ngrams():
    (system,) = evaluate(SYSTEMS["copy"], REFERENCES).to_dict()["systems"]
    assert {"repeated", "novel", "positions"} & system.keys() == {"repeated"}


def test_chinese_is_profiled_by_character():
    profile = evaluate("天气好。天气差。", "天气不错。", "今天天气好。", zones=1).baseline.profile
    assert (profile.sentences[0], profile.repeated[0, 0], profile.novel[0, 0]) == (2, 2 / 6, 1 / 6)


def test_unequal_counts_and_bad_options_are_named():
    with pytest.raises(InputError, match="'short' has 1 texts but there are 2"):
        evaluate({**SYSTEMS, "short": ["a"]}, REFERENCES)
    with pytest.raises(InputError, match="'sources' has 1 texts"):
        evaluate(SYSTEMS, REFERENCES, SOURCES[:1])
    with pytest.raises(OptionError, match="did you mean 'stem'"):
        evaluate(SYSTEMS, REFERENCES, stemm=False)
    with pytest.raises(OptionError, match="zones is 0"):
        evaluate(SYSTEMS, REFERENCES, zones=0)
