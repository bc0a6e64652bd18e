from gistline.render.tables import Table


def test_columns_line_up_with_wide_characters():
    table = Table("Scores", ["System", "F1"], [["摘要", "1.0"], ["a", "10.5"]], "A note.")
    assert table.to_text().split("\n") == [
        "Scores",
        "System    F1",
        "摘要     1.0",
        "a       10.5",
        "A note.",
    ]


def test_markdown_aligns_numbers_to_the_right():
    table = Table("Scores", ["System", "F1"], [["a", "1.0"]])
    assert table.to_markdown() == "## Scores\n\n| System | F1 |\n| --- | --: |\n| a | 1.0 |"
