"""What an HTML element is for, going by its tag, its role and the names that sites give it."""

import re

from lxml.etree import _Element

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_APPARATUS_TAGS = frozenset({"nav", "aside", "footer", "figcaption", "caption", "address", "dialog", "menu"})
_UNSEEN_TAGS = frozenset(
    "head title script style noscript template svg canvas iframe object video audio button select textarea "
    "rt rp del s strike annotation annotation-xml".split()
)
BLOCKS = _APPARATUS_TAGS.union(
    HEADINGS,
    "html body main article section header hgroup div p blockquote pre ul ol li dl dt dd table tr td th "
    "figure form fieldset legend details summary center hr".split(),
)

_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_UNSEEN_NAMES = frozenset(
    "sr-only visually-hidden screen-reader-text headerlink mw-editsection katex-html pagenum pagebreak "
    "doc-pagebreak noteref doc-noteref footnote-reference footnote-ref doc-backlink".split()
)
# ARIA's and EPUB's roles, and the words in class names and ids.
_APPARATUS_WORDS = frozenset(
    "nav navbar navigation navheader navfooter navbox menu breadcrumb breadcrumbs crumbs pagination toc "
    "sidebar banner masthead footer contentinfo complementary dialog modal popup cookie cookies "
    "consent newsletter subscribe signup share sharing social related recommended recommend promo ad ads "
    "advert advertisement sponsored comment comments byline copyright legalnotice disclaimer caption "
    "credit infobox hatnote pullquote footnote footnotes endnote endnotes rearnote rearnotes "
    "bibliography references reflist colophon imprint boilerplate".split()
)
_APPARATUS_CLASSES = frozenset(
    {"math", "equation", "code", "meta", "post-meta", "entry-meta", "author", "date"}
)
_WORD = re.compile(r"[A-Z]?[a-z]+")
# Classes that tell what is near an element, not what it is.
_STATE_PREFIXES = ("has-", "with-", "no-", "is-", "tag-", "category-")
# May outweigh the story.
_COMMENTS = re.compile(r"comments|comments?[-_]?(?:area|list|section)", re.IGNORECASE)
_NOTE_MARK = re.compile(r"\[?(?:note )?(?:\d{1,3}|[a-z]|[*†‡]+)\]?")


def is_unseen(element: _Element) -> bool:
    if element.tag in _UNSEEN_TAGS:
        return True
    if not element.attrib or element.tag in ("html", "body"):  # a script would reveal a hidden body
        return False
    return (
        element.get("hidden", "until-found") != "until-found"
        or bool(_HIDDEN_STYLE.search(element.get("style", "")))
        or not _UNSEEN_NAMES.isdisjoint(_names(element))
    )


def is_note_mark(element: _Element) -> bool:
    """Whether it is the raised link to a footnote, which would otherwise join the word before it."""
    if element.tag not in ("sup", "a") or element.find("a" if element.tag == "sup" else "sup") is None:
        return False
    return bool(_NOTE_MARK.fullmatch(_text(element)))


def is_apparatus(element: _Element, holds_most_of_page: bool) -> bool:
    """Whether a block is navigation, a note, a caption or the like."""
    is_comments = element.tag == "div" and _COMMENTS.fullmatch(element.get("id") or element.get("class", ""))
    if element.tag in _APPARATUS_TAGS or is_comments:
        is_unclosed = holds_most_of_page and next(element.iterdescendants("h1", "main"), None) is not None
        return not is_unclosed
    if holds_most_of_page:
        return False
    if element.tag == "form":
        return True
    if element.tag == "header":
        return (
            element.find(".//h1") is None
            and next(element.iterancestors("article", "main", "section"), None) is None
        )
    if not element.attrib or element.tag in HEADINGS:
        return False
    names = [name for name in _names(element) if not name.startswith(_STATE_PREFIXES)]
    # An id is often made from the section's title, as in "cookies-and-privacy".
    if element.tag != "section" and not (len(element) and element[0].tag in (*HEADINGS, "span")):
        names.append(element.get("id", ""))
    words = map(str.lower, _WORD.findall(" ".join(names)))
    return not (_APPARATUS_WORDS.isdisjoint(words) and _APPARATUS_CLASSES.isdisjoint(names))


def _names(element: _Element) -> list[str]:
    return f"{element.get('class', '')} {element.get('role', '')} {element.get('epub:type', '')}".split()


def _text(element: _Element) -> str:
    return "".join(map(str, element.itertext())).strip()
