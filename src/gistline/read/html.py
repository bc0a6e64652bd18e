"""Web pages: the article, apart from the site around it."""

from collections.abc import Iterator

from lxml.etree import _Element

from gistline.read.markup import parse_html, walk
from gistline.read.paragraphs import Paragraph
from gistline.text.blocks import Kind

_SITE_LINKS = 5  # a page with fewer has no site around it
_LONGEST_PAGE = (
    200_000  # characters of prose; past this the page is a book, and its surroundings don't matter
)
_TELLING_LENGTH = 40  # a shorter paragraph may match the article by chance
_LEAST_SHARE = 0.25  # of the page's prose, below which the article that was found is not believed


def read_paragraphs(text: str) -> Iterator[Paragraph]:
    root = parse_html(text)
    found = list(walk(root))
    prose = [(element, paragraph.text) for element, paragraph in found if paragraph.kind is Kind.PROSE]
    article = _find_article(text, root, prose)
    inside = set(article.iter())
    for element, paragraph in found:
        is_outside = paragraph.kind is Kind.PROSE and element not in inside
        yield paragraph._replace(kind=Kind.ASIDE) if is_outside else paragraph


def _find_article(page: str, root: _Element, prose: list[tuple[_Element, str]]) -> _Element:
    """The element that holds the main text: the one that the page names, or else trafilatura's choice."""
    length = sum(len(text) for _, text in prose)

    def is_believable(candidate: _Element) -> bool:
        inside = set(candidate.iter())
        return sum(len(text) for element, text in prose if element in inside) >= _LEAST_SHARE * length

    for landmarks in (
        root.findall(".//main") + root.findall(".//*[@role='main']"),
        root.findall(".//article"),
    ):
        if landmarks and is_believable(holder := _common_ancestor(landmarks)):
            return holder
    if len(root.findall(".//a[@href]")) < _SITE_LINKS or length > _LONGEST_PAGE:
        return root

    import trafilatura

    # Its text loses the markup's structure, so it only votes on which paragraphs belong.
    extracted = _squeeze(
        trafilatura.extract(page, include_comments=False, favor_recall=True, fast=True) or ""
    )
    chosen = [
        element for element, text in prose if len(text) >= _TELLING_LENGTH and _squeeze(text) in extracted
    ]
    if len(chosen) > 1 and is_believable(holder := _common_ancestor(chosen)):
        return holder
    return root


def _common_ancestor(elements: list[_Element]) -> _Element:
    lineages = [[element, *element.iterancestors()] for element in elements]
    shared = set(lineages[0]).intersection(*lineages)
    return next(ancestor for ancestor in lineages[0] if ancestor in shared)


def _squeeze(text: str) -> str:
    return "".join(text.split())
