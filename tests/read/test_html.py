import pytest
from samples.prose import ENGLISH
from samples.reading import headings, prose

from gistline.read import read_bytes

STORY = "".join(f"<p>{ENGLISH.join(paragraph)}</p>" for paragraph in ENGLISH.paragraphs)


def page(html):
    return read_bytes(html.encode(), "a.html")


@pytest.mark.parametrize(
    ("html", "sentences"),
    [
        ("<p>An <em>un</em>usual &amp; long\n   line.</p>", ["An unusual & long line."]),
        ("<p>中文的一行\n  接着下一行。</p>", ["中文的一行接着下一行。"]),
        ("<div>Before it.<p>Inside it.</p>After it.</div>", ["Before it.", "Inside it.", "After it."]),
        (
            "<p>A sentence that is<br>wrapped.<br><br>Another.</p>",
            ["A sentence that is wrapped.", "Another."],
        ),
        (
            "<p>It rained.<sup><a href='#n'>[1]</a></sup> Then 5 m<sup>2</sup> flooded.</p>",
            ["It rained.", "Then 5 m2 flooded."],
        ),
        ("<p>Seen.</p><p hidden>Not.</p><p style='display: none'>Not.</p><!-- Not. -->", ["Seen."]),
        ("<p><ruby>汉<rt>hàn</rt></ruby>字很美。</p>", ["汉字很美。"]),
        (
            "<p>Buy these.</p><ul><li>Fresh eggs<li><p>Brown bread</p></ul>",
            ["Buy these.", "Fresh eggs", "Brown bread"],
        ),
        ("<p>It is new.</p><figure><figcaption>The bridge at night.</figcaption></figure>", ["It is new."]),
        ("<p>It is new.</p><p><a href='/b'>Read our other story on bridges.</a></p>", ["It is new."]),
        (
            "<meta charset='gbk'><p>The café declares the wrong encoding.</p>",
            ["The café declares the wrong encoding."],
        ),
    ],
)
def test_markup_gives_the_sentences_that_a_reader_sees(html, sentences):
    assert prose(page(html)) == sentences


@pytest.mark.parametrize(
    "frame",
    [
        "<div class='layout has-sidebar comments-open'>{}</div>",
        "<form>{}</form>",
        "<table><tr><td><a href='/'>Home</a></td><td>{}</td></tr></table>",
        "<main>{}</main><div><p>Our shop sells the finest mugs on the coast.</p></div>",
        "<article>{}<div id='comments'><p>What a fine story this was.</p></div></article>",
        "<font>" * 300 + "{}",
    ],
    ids=lambda frame: frame[:12],
)
def test_the_story_is_found_in_any_frame(frame):
    assert prose(page(frame.format(STORY))) == ENGLISH.sentences


def test_the_story_is_found_on_a_site_whose_markup_says_nothing():
    links = "".join(f"<li><a href='/{number}'>Section {number}</a></li>" for number in range(9))
    blurb = f"<div class='x1'><ul>{links}</ul><p>Join today and save a third.</p></div>"
    assert (
        prose(page(f"<html><body>{blurb}<div class='x2'>{STORY}</div>{blurb}</body></html>"))
        == ENGLISH.sentences
    )


def test_a_section_s_id_is_its_title_and_not_its_role():
    document = page(f"{STORY}<div id='social-costs'><h2>Social costs</h2><p>They are high.</p></div>")
    assert prose(document)[-1] == "They are high."


def test_short_lines_are_headings_only_where_the_page_marks_none():
    assert headings(page("<p>First part</p><p>It began.</p>")) == ["First part"]
    marked = page("<h1>Title</h1><p>Share this</p><p>It began.</p><h2>End</h2><p>It ended.</p>")
    assert (headings(marked), prose(marked)) == (["Title", "End"], ["It began.", "It ended."])
