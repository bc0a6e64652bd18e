import pytest
from tiny_generators import TOY_SETTINGS, toy_pair, write_toy_corpus

import gistline
from gistline.core.errors import ModelError, OptionError
from gistline.generate.generator import Draft, Request
from gistline.generate.pointer import PointerGenerator
from gistline.generate.words import split_words
from gistline.models.folder import load_model, save_model
from gistline.text.stopwords import STOP_WORDS
from gistline.train.run import train

ARTICLE = """\
Harbour officials in Port Ellery closed the city’s 90-year-old swing bridge on Tuesday after inspectors \
found cracks in two of its steel girders. The closure cuts the only direct road between the docks and \
the town centre, and will add up to 40 minutes to some journeys. “We won’t reopen it until we know it is \
safe,” said Maeve McAllister, the harbour’s chief engineer. Repairs are expected to cost $4.2 million \
and to last until October. The council has hired two ferries, which will carry pedestrians and cyclists \
free of charge from Friday. Shop owners on the east bank say that trade has already fallen by a third. \
The bridge was last strengthened in 1998, when it carried half as much traffic as it does today. A \
report by the NTSA warned three years ago that salt water was weakening the girders. Opposition \
councillors have asked why that report was never published. The mayor, Tomas Okonkwo, has promised an \
independent inquiry, and said that he would ask the government for emergency funds."""


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    train("laptop", folder / "model", data=write_toy_corpus(folder / "toy.jsonl"), settings=TOY_SETTINGS)
    return folder / "model"


def request(name, place):
    return Request(toy_pair(name, place, "Bob")["text"].replace(". ", ".\n"), "en")


def test_requests_are_answered_in_order_across_batches(toy):
    requests = [request("Ann", "old farm"), Request(" ", "en"), request("Cy", "mill"), request("Flo", "shop")]
    generator = PointerGenerator(toy, {"batch_size": "2"})
    drafts = generator.generate(requests)
    assert drafts[1:] == [Draft(""), Draft("Cy is at the mill."), Draft("Flo is at the shop.")]
    assert drafts[:1] == generator.generate(requests[:1])


def test_a_draft_that_the_limit_cut_off_says_so(toy):
    assert PointerGenerator(toy, {"max_tokens": 3}).generate([request("Cy", "mill")]) == [
        Draft("Cy is at", False)
    ]


def test_a_bad_setting_is_named(toy):
    with pytest.raises(OptionError, match="did you mean 'beam'"):
        PointerGenerator(toy, {"beams": 2})


@pytest.mark.parametrize("change", [{"spellings": ["a"]}, {"network": {"kind": "other"}}])
def test_weights_that_do_not_fit_their_description_are_refused(toy, tmp_path, change):
    model = load_model(toy, "generator")
    save_model(tmp_path, "generator", model.info | change, model.arrays)
    with pytest.raises(ModelError, match="train it again"):
        PointerGenerator(tmp_path, {})


def test_pgabs_writes_whole_sentences_in_the_sources_own_words_and_spelling():
    summary = gistline.summarize(ARTICLE, model="pgabs")
    lines = summary.text.splitlines()
    assert summary.model == "pgabs"
    starts = [sentence.support[0].start for sentence in summary.generated]
    assert starts == sorted(starts)
    assert 30 < len(summary.text.split()) < 100
    assert all(line.lstrip("“")[0].isupper() and line.rstrip("”").endswith(".") for line in lines)
    assert set(split_words(summary.text)) <= {*split_words(ARTICLE), *STOP_WORDS}
    spelt = {word.strip("“”,.") for word in ARTICLE.split()}
    inner = {word.strip("“”,.") for line in lines for word in line.split()[1:]}
    assert inner <= spelt | STOP_WORDS


@pytest.mark.parametrize("words", [12, 30, 60, 120])
def test_pgabs_keeps_to_a_budget_of_words(words):
    assert 0.5 * words <= len(gistline.summarize(ARTICLE, model="pgabs", words=words).text.split()) <= words


@pytest.mark.parametrize("sentences", [1, 2, 5])
def test_pgabs_gives_as_many_sentences_as_are_asked_for(sentences):
    assert len(gistline.summarize(ARTICLE, model="pgabs", sentences=sentences).text.splitlines()) == sentences


def test_pgabs_leaves_a_short_text_alone_and_refuses_chinese():
    assert gistline.summarize("The bridge is shut.", model="pgabs").text == "The bridge is shut."
    with pytest.raises(ModelError, match="doesn't know Chinese; leave the model out"):
        gistline.summarize("大桥因为裂缝而关闭，维修将持续到十月。" * 10, model="pgabs")
