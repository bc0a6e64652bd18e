"""An article in each of the formats that are plain text underneath."""

import textwrap
from html import escape

SITE_TOP = """<header><a href="/">Home</a>
<p>The best local stories are brought to you every morning.</p></header>
<nav><ul><li><a href="/news">All of the latest news from the coast.</a></li>
<li><a href="/about">About</a></li></ul></nav>
<div class="cookie-notice"><p>We use cookies to improve your experience of this site.</p></div>"""
SITE_BOTTOM = """<aside><p>Readers also enjoyed our guide to the best beaches in the county.</p></aside>
<footer><p>All rights are reserved by the publisher of this site.</p></footer>
<script>track("Page seen.")</script>"""


def html_body(article):
    html = []
    for kind, content in article.parts():
        if kind == "noted":
            html.append(f'<p>{escape(content[0])}<sup><a href="#note">1</a></sup>{escape(content[2])}</p>')
        elif kind == "table":
            rows = ("".join(f"<td>{cell}</td>" for cell in row) for row in content[1])
            html.append(f"<table><caption>{content[0]}</caption><tr>{'</tr><tr>'.join(rows)}</tr></table>")
        elif kind == "code":
            html.append("<pre>" + "\n".join(content) + "</pre>")
        else:
            tag = {"title": "h1", "heading": "h2", "paragraph": "p"}[kind]
            html.append(f"<{tag}>{escape(content)}</{tag}>")
    html.append(f'<section class="footnotes"><p id="note">{article.footnote}</p></section>')
    return "\n".join(html)


def web_page(article):
    return (
        f"<!DOCTYPE html><html><head><title>{article.title}</title></head><body>"
        f"{SITE_TOP}<div>{html_body(article)}</div>{SITE_BOTTOM}</body></html>"
    )


def markdown(article):
    blocks = ["---\nsummary: This front matter is no part of the text.\n---"]
    for kind, content in article.parts():
        if kind == "noted":
            blocks.append(wrap(f"**{content[0][:3]}**{content[0][3:]}") + f"[^1]{content[2]}")
        elif kind == "table":
            head, *rows = ["| " + " | ".join(row) + " |" for row in content[1]]
            blocks += [content[0], "\n".join([head, "|---" * len(content[1][0]) + "|", *rows])]
        elif kind == "code":
            blocks.append("\n".join(["```python", *content, "```"]))
        else:
            blocks.append({"title": "# ", "heading": "## ", "paragraph": ""}[kind] + content)
    return "\n\n".join([*blocks, f"[^1]: {article.footnote}\n"])


def plain_text(article):
    blocks = [article.title]
    for heading, paragraphs in article.sections.items():
        blocks += [heading, *map(article.join, paragraphs)]
    return "\n\n".join(blocks) + "\n"


def subtitles(article, form):
    """Cues of two short lines and two seconds, which pay no heed to sentences."""
    lines = wrap(article.join(article.sentences)).split("\n")
    cues = ["WEBVTT"] if form == "vtt" else []
    for number, first in enumerate(range(0, len(lines), 2)):
        times = f"{clock(2 * number)} --> {clock(2 * number + 2)}"
        cues.append(
            "\n".join(
                [
                    str(number + 1),
                    times.replace(",", ".") if form == "vtt" else times,
                    *lines[first : first + 2],
                ]
            )
        )
    return "\n\n".join(cues) + "\n"


def clock(seconds):
    return f"00:{seconds // 60:02}:{seconds % 60:02},000"


def wrap(text):
    if " " in text:
        return textwrap.fill(text, 40, break_on_hyphens=False)
    return "\n".join(text[start : start + 17] for start in range(0, len(text), 17))
