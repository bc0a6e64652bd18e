import pytest
from toy_discourse import AWKWARD, CHINESE

import gistline
from gistline.discourse import parse_discourse

NEWS = (
    "昨天下午天气晴朗，江边来了不少市民。\n"
    "记者从交通部门获悉，青山跨江大桥正式通车，两岸过江时间缩短至十分钟。\n"
    "一位王先生说，他早上五点就起床了。他还带来了相机。\n"
    "青山跨江大桥全长三公里。大桥通车后，渡轮将在年底停运。\n"
    "欢迎读者留言。"
)


def summarize(text, **options):
    return gistline.summarize(text, method="nuclearity", **options)


@pytest.mark.parametrize("budget", [{"chars": 30}, {"sentences": 1}])
def test_the_news_is_found_where_it_stands(budget):
    summary = summarize(NEWS, **budget)
    assert summary.method == "nuclearity"
    assert "青山跨江大桥正式通车" in summary.text
    assert all(NEWS[passage.start : passage.end] == passage.text for passage in summary.passages)
    assert all(0 < passage.score < 1 for passage in summary.passages)


def test_english_has_weights_of_its_own():
    text = (
        "Good morning, and welcome. The city opened the Northgate Bridge on Monday after four years of work. "
        "It was a nice day. The Northgate Bridge cost the city 90 million dollars. Thanks for reading."
    )
    summary = summarize(text, sentences=2)
    assert summary.method == "nuclearity"
    assert summary.text.count("Northgate") == 2


def test_a_repeated_clause_is_chosen_once():
    assert summarize(NEWS + NEWS, chars=60).text.count("正式通车") == 1


def test_the_nucleus_filter_puts_satellites_last():
    text = "因为青山跨江大桥今天正式通车，所以他很高兴。" + "好" * 30
    assert parse_discourse(text).tree.nuclei()[:2] == [False, True]
    every, nuclei = (
        summarize(text, chars=23, settings={"readable": False, "nuclei_only": only}).passages
        for only in (False, True)
    )
    assert every[0].score > 0.01 > 1e-5 > nuclei[0].score
    assert nuclei[1] == every[1]


@pytest.mark.parametrize(
    "text", [*AWKWARD.values(), "工人修建了大桥，居民告别了渡轮；" * 5000], ids=[*AWKWARD, "10,000 clauses"]
)
def test_awkward_texts_give_a_summary(text):
    assert 0 < len(summarize(text, chars=20, language="zh").text) <= 20


def test_documents_in_two_languages_merge():
    summary = summarize([NEWS, CHINESE, "The bridge opened on Monday."], chars=60)
    assert summary.method == "nuclearity"
    assert "通车" in summary.text


def test_a_language_without_weights_names_the_method_that_ran():
    assert summarize("Мост открыли вчера. Паром больше не ходит.", sentences=1).method == "sfext"
