import pytest

from gistline.text.sentences import split_sentences

# A bar marks each place where a reader would cut.
CASES = [
    "Dr. Ames met Mr. Bell at 3.5 km.| They walked on.",
    "Some fruits, e.g. Bramley apples, are sour.| Others are not.",
    "The U.S. Senate met on Jan. 5 at 9 a.m. in the rain.| It rose at noon.",
    "She moved to the U.S.| Her brother stayed.",
    "A page takes 4 s.| Files take longer.| In 1990 S. Marsh timed them.",
    "J. A. Prine wrote it.| See Fig. 2 and No. 4.| We agree.",
    "He said, “It is over.”| Nobody moved.",
    'He said, "It is over."| "Is it?" she asked.| "Why?" Tom asked.',
    "It costs $3.50 at example.org today.| Really?| Yes!| Good.",
    "They sell pens, ink, etc.| Paper is extra.",
    "Lee et al. (2019) found none.| We found two.",
    "Well... perhaps not.| Wait...| No.",
    "The river rose.[12]| The town flooded.",
    "The talks ended.|The next round is in May.",
    'A stray " mark stands here.| It swallows nothing.| Not this either.',
    "It ends here\u00a0.| And goes on\u3000.| Fine.",
    "it rained all day.| we stayed in.| nobody minded.",
    "he said `` it is over . ''| the u.s. team left .| `` why ? ''| nobody knew .",
    '" it is over . "| he left .| " we won , " she said .',
    '" It is over .| We lost . "| He left .| " We won , " she said .',
    "It rained.'| 'Stay in.'| Nobody did.",
    "他说：“会议结束了。”|大家都走了。",
    "增长了3.5%。|真的吗？|是的！",
    "“你来吗？”他问。|我没有回答。",
    "他读了《你好吗？》这本书。|然后睡了。",
    '他走了。|"别走。"|她喊。',
    "我們用Python 3.11寫程式。|It works well.| 效果很好。",
    "यह पहला वाक्य है।| यह दूसरा है।",
]


@pytest.mark.parametrize("marked", CASES)
def test_cuts_where_a_reader_would(marked):
    text = marked.replace("|", "")
    found = [text[start:end] for start, end in split_sentences(text, 0, len(text))]
    assert found == [part.strip() for part in marked.split("|")]
