import html

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gistline import summarize
from gistline.render.labels import ENGLISH
from gistline.render.markdown import escape, to_markdown
from gistline.render.reading import Reading
from gistline.text.document import Document

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])


@given(st.text("\\`*_[]()<>&|~#$!-+=.:;/ 1a中", min_size=1).map(str.strip).filter(bool))
@example("1. <img src=x> [a](b) &amp; **c**")
@example("---")
def test_escaped_text_shows_as_it_is(text):
    rendered = MARKDOWN.render(f"- {escape(text)}")
    assert rendered == f"<ul>\n<li>{html.escape(text)}</li>\n</ul>\n"


def test_merged_passages_name_their_source_and_heading():
    documents = [
        Document("# Fares\n\nTickets cost four pounds.", source="my_fares.md"),
        Document("The ferry runs every hour."),
    ]
    markdown = to_markdown(Reading(summarize(documents, sentences=2), documents), ENGLISH)
    assert "- Tickets cost four pounds. *(my\\_fares.md, Fares)*" in markdown
    assert "- The ferry runs every hour. *(document 2)*" in markdown


def test_a_generated_summary_shows_support_doubts_and_the_share_seen(generated_reading):
    assert to_markdown(generated_reading, ENGLISH).splitlines() == [
        "## ferry.pdf",
        "",
        "- The ferry is hourly.",
        "  - Support: The ferry runs every hour. *(page 1)*",
        "- Smith sells tickets.",
        '  - **Check this:** the source lacks "Smith"',
        "  - Support: Tickets cost four pounds. *(page 2)*",
        "",
        "**Keywords:** ferry",
        "",
        "*7 of 12 words · lead · tiny read 75% of the source*",
    ]
