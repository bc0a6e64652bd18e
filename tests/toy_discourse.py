"""Trees, treebanks and corpora that are made up for the discourse tests."""

import json
import random

from hypothesis import strategies as st

from gistline.discourse import Clause, Discourse, Nuclearity
from gistline.discourse.transitions import shift_reduce

CHINESE = (
    "跨江大桥昨天正式通车，两岸居民过江只需十分钟。据介绍，大桥全长三公里，建设历时四年。\n\n"
    "由于乘客越来越少，渡轮将在年底停运。不少老人舍不得，专程赶来拍照留念。"
)
ENGLISH = (
    "The bridge opened on Monday, and the crossing now takes ten minutes. It took four years to build.\n\n"
    "Because few people still use the ferry, it will stop in December. Some brought flags, cakes and cameras."
)
AWKWARD = {
    "one clause": "大桥通车",
    "no punctuation": "大桥昨天正式通车两岸居民过江只需十分钟渡轮将在年底停运" * 40,
    "mixed": "Gistline 发布了 new version，支持 English and 中文。It works, 而且很快！Ура, друзья.",
    "marks and emoji": "，，，🙂，通车了，\ud83d，\x1b[31m，。。。",
    "traditional": "跨江大橋昨天正式通車，兩岸居民過江只需十分鐘。「渡輪將在年底停運，」他說。",
}
THINGS = "bridge ferry tunnel harbour station market library garden tower canal".split()


@st.composite
def trees(draw, most=12):
    def policy(left, right, may_shift):
        return draw(st.sampled_from([None] * 3 * may_shift + list(Nuclearity)))

    return shift_reduce(draw(st.integers(1, most)), policy)


def assert_valid(tree, size):
    """Going down from the root reaches every node once, and every unit in order."""
    nodes, leaves, waiting = tree.by_span(), [], [(0, size)]
    assert [node.split for node in tree.nodes] == list(range(1, size))
    while waiting:
        start, end = waiting.pop()
        if end - start == 1:
            leaves.append(start)
        else:
            split = nodes.pop((start, end)).split
            waiting += [(split, end), (start, split)]
    assert leaves == list(range(size))
    assert not nodes


def discourse_of(tree, texts=None):
    texts = texts or [f"clause {number}" for number in range(1, tree.size + 1)]
    return Discourse(tuple(Clause(text, 0, len(text)) for text in texts), tree, "en")


def write_headlines(path, count, seed=0):
    """Each summary is the one clause that starts with 重磅, wherever it stands."""
    chance = random.Random(seed)
    subjects, acts = (
        "大桥 渡轮 隧道 港口 车站 市场 花园 运河".split(),
        "开放 关闭 扩建 涨价 停运 改名".split(),
    )
    with path.open("w", encoding="utf-8") as file:
        for _ in range(count):
            lines = [f"{subject}即将{chance.choice(acts)}" for subject in chance.sample(subjects, 7)]
            key = chance.randrange(len(lines))
            lines[key] = "重磅" + lines[key]
            row = {"article": "。<Paragraph>".join(lines) + "。", "summarization": lines[key]}
            print(json.dumps(row, ensure_ascii=False), file=file)
    return path
