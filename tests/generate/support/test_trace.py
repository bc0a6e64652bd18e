import pytest
from articles import CHINESE, FERRY
from hypothesis import given
from hypothesis import strategies as st

from gistline.core.summary import Location
from gistline.generate.support.trace import trace
from gistline.text.document import Document


def doubts(sentence, text=FERRY):
    return trace([sentence], [Document(text)])[0].doubts


def test_a_fused_sentence_points_to_each_of_its_sources():
    documents = [
        Document("Nothing here matters."),
        Document(FERRY, source="a.pdf", anchors=[(0, Location(page=4))]),
    ]
    (traced,) = trace(["The boats will run on batteries, and cyclists may bring their bicycles."], documents)
    assert [passage.text.split()[:2] for passage in traced.support] == [["The", "boats"], ["Cyclists", "may"]]
    for passage in traced.support:
        assert passage.text == FERRY[passage.start : passage.end]
        assert (passage.document, passage.source, passage.location.page, passage.score) == (
            1,
            "a.pdf",
            4,
            0.5,
        )


@pytest.mark.parametrize("text", [FERRY, FERRY.lower(), FERRY.upper(), CHINESE])
def test_a_copied_sentence_points_to_itself_and_is_not_doubted(text):
    document = Document(text)
    sentences = [text[start:end] for start, end in document.sentences]
    for traced in trace(sentences, [document]):
        assert ([passage.text for passage in traced.support], traced.doubts) == ([traced.text], ())


@pytest.mark.parametrize("case", [str, str.lower])
@pytest.mark.parametrize(
    "sentence",
    [
        "Officials say the ferry line will carry 4500 passengers a day from 2027.",
        "The project will cost $12,500,000.",
        "The harbour office will hire 25 sailors.",
        "Italian engineers found cracks in 3 arches.",
        "Lindqvist wants the money spent on the bridge.",
        "Okafor's line will carry nearly 5,000 passengers.",
    ],
)
def test_a_faithful_rewording_is_not_doubted(sentence, case):
    assert doubts(case(sentence), case(FERRY)) == ()


@pytest.mark.parametrize("case", [str, str.lower])
@pytest.mark.parametrize(
    ("sentence", "doubt"),
    [
        ("The city council approved a new ferry line on Friday.", 'the source lacks "Friday"'),
        ("Petrov voted against the plan.", 'the source lacks "Petrov"'),
        ("The plan was opposed by Helen Lindqvist.", 'the source lacks "Helen Lindqvist"'),
        ("The line would carry 5,400 passengers a day.", 'the source lacks "5,400"'),
        ("The project will cost $12.5 billion.", 'the source lacks "12.5 billion"'),
        ("The debate lasted three hours.", 'the source has "five" where this has "three"'),
        ("Engineers from Marlow inspected the bridge.", 'the source has "Italy" where this has "Marlow"'),
        (
            "The boats will run on batteries charged overnight, says Okafor.",
            'the source has "Okafor" only in',
        ),
        ("Prices soared as angry farmers blocked several roads.", "little of its wording is in the source"),
    ],
)
def test_an_unfaithful_sentence_is_doubted_with_the_reason(sentence, doubt, case):
    (found,) = doubts(case(sentence), case(FERRY))
    assert found.startswith(case(doubt))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("杭州新航线每天运送4500名乘客，总投资一亿两千万元。", ()),
        ("浙大的工程师发现3个桥拱出现裂缝。", ()),
        ("浙江省的工程师检查了老桥。", ()),
        ("上海批准了一条新的轮渡航线。", ('the source lacks "上海"',)),
        ("项目总投资2.1亿元。", ('the source lacks "2.1亿"',)),
        ("航线每天运送三名乘客。", ('the source has "四千五百" where this has "三"',)),
    ],
)
def test_chinese_names_and_numbers_are_checked(sentence, expected):
    assert doubts(sentence, CHINESE) == expected


@pytest.mark.parametrize("written", ["U.S.", "US", "United States"])
def test_an_abbreviation_stands_for_its_name(written):
    assert doubts("Talks with the U.S. ended in Zurich.", f"Talks with the {written} ended in Zürich.") == ()


@given(
    st.text(st.sampled_from([*"AUSaeß İ.,'-\"19０一百万京²\u0301\ud800😀"]), min_size=1, max_size=30),
    st.booleans(),
)
def test_any_text_can_be_traced_against_any_other(text, is_source):
    sentence, source = (FERRY[:100], f"Go. {text}") if is_source else (text, CHINESE + FERRY)
    for language in ("en", "zh", "other"):
        (traced,) = trace([sentence], [Document(source, language=language)])
        assert all(passage.text == source[passage.start : passage.end] for passage in traced.support)
