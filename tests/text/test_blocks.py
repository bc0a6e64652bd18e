from gistline.text.blocks import Block, Kind, find_blocks, set_apparatus_aside

PROSE, HEADING, ASIDE = Kind.PROSE, Kind.HEADING, Kind.ASIDE

REPORT = [
    ("Pump trials", HEADING),
    ("By Works Department", ASIDE),
    ("The new pump moved twice as much water.", PROSE),
    ("## Method.", HEADING),
    ("```", ASIDE),
    ("This line is code.", ASIDE),
    ("```", ASIDE),
    ("flow = volume / seconds", ASIDE),
    ("| Pump | Flow |", ASIDE),
    ("Old\t12\t30", ASIDE),
    ("Figure 1: Flow of each pump over a day.", ASIDE),
    ("Table 2 shows that it also used less power.", PROSE),
    ("- It ran quietly", PROSE),
    ("(a) the supplier shall service it (twice a year);", PROSE),
    ("图1 两台水泵的流量", ASIDE),
    ("References", HEADING),
    ("Works Department. Pumps of the district. Annual report, 2020.", ASIDE),
    ("Appendix", HEADING),
    ("The old pump was sold.", PROSE),
]


def kinds(text):
    return [(text[start:end], kind) for start, end, kind in find_blocks(text)]


def test_tells_prose_from_all_else():
    for gap in ("\n", "\n\n"):
        assert kinds(gap.join(line for line, _ in REPORT)) == REPORT


def test_an_underlined_line_is_a_heading():
    assert kinds("Why now?\n========\nIt is time.")[0] == ("Why now?", HEADING)


def test_many_short_lines_are_not_all_headings():
    assert {kind for _, kind in kinds("Red sky\nCold wind\nLong road\nLate bus\nWarm tea")} == {PROSE}


def test_a_readers_blocks_are_checked_for_captions_too():
    text = "Figure 3. The weir in flood."
    assert set_apparatus_aside(text, [Block(0, len(text), PROSE)]) == [Block(0, len(text), ASIDE)]


def test_each_turn_of_a_chat_is_prose():
    turns = [
        "maya: hi",
        "joe: the pump stopped",
        "maya: ugh. when",
        "joe: at noon",
        "maya: call them",
        "joe: ok",
    ]
    for lines in (turns, [f"[09:0{minute}] {turn}" for minute, turn in enumerate(turns)]):
        assert kinds("\n".join(lines)) == [(line, PROSE) for line in lines]


def test_a_tables_last_cell_may_end_as_a_sentence():
    table = "Name   Default   Meaning\n----   -------   -------\nwait   5         Seconds between scans."
    assert [kind for _, kind in kinds(f"{table}\nThe daemon scans a folder.")] == [ASIDE] * 3 + [PROSE]
