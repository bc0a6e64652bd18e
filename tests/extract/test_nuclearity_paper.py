import pytest

from gistline import OptionError
from gistline.discourse import parse_discourse
from gistline.extract.nuclearity_paper import PaperArticle

TEXT = "天气预报有雨。新建大桥通车。好的。新建大桥通车了。大桥旁边新建渡口。渡口今天停运。"


def test_the_lead_is_the_first_characters():
    article = PaperArticle(TEXT * 3)
    assert article.select(article.ranking("lead"), filtered=False) == (TEXT * 3)[:60]


def test_clauses_come_in_order_of_rank_and_the_last_is_cut():
    assert PaperArticle(TEXT).select([5, 0, 1], filtered=False, characters=10) == "渡口今天停运。天气预"


def test_the_filter_skips_short_clauses_and_near_repeats():
    assert PaperArticle(TEXT).select([1, 2, 3, 4], filtered=True) == "新建大桥通车。大桥旁边新建渡口。"


def test_pagerank_puts_the_clauses_that_share_nothing_last():
    assert set(PaperArticle(TEXT).ranking("pagerank")[-2:]) == {0, 2}


def test_the_nucleus_filter_drops_only_satellites():
    text = "大桥昨天正式通车，它全长三公里。因为乘客越来越少，所以渡轮将在年底停运。" * 4
    article, is_nucleus = PaperArticle(text), parse_discourse(text).tree.nuclei()
    kept, ranked = article.ranking("lstm+nuclear"), article.ranking("lstm")
    assert kept == [clause for clause in ranked if is_nucleus[clause]]
    assert 0 < len(kept) < len(ranked)


def test_an_unknown_system_is_named():
    with pytest.raises(OptionError, match="did you mean 'pagerank'"):
        PaperArticle(TEXT).ranking("page-rank")
