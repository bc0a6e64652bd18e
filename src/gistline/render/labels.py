"""The words that Markdown and HTML put around a summary, in English and Chinese."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from gistline.core.summary import Location, Passage
from gistline.render.reading import Reading
from gistline.text.measure import count_words

LabelLanguage = Literal["en", "zh"]


@dataclass(frozen=True, slots=True)
class Labels:
    language: LabelLanguage = "en"
    summary: str = "Summary"
    source: str = "Source"
    keywords: str = "Keywords"
    support: str = "Support"
    check: str = "Check this"
    strip: str = "Where in the source the summary comes from"
    page: str = "page {}"
    document: str = "document {}"
    length: str = "{:,} of {:,} words"
    seen: str = "{} read {} of the source"

    def location(self, location: Location | None) -> str:
        if location is None:
            return ""
        page = "" if location.page is None else self.page.format(location.page)
        return ", ".join(filter(None, [page, str(replace(location, page=None))]))

    def origins(self, passages: Iterable[Passage], merged: bool) -> list[str]:
        """The different places that `passages` come from, naming the document where there are several."""
        places = []
        for passage in passages:
            name = (passage.source or self.document.format(passage.document + 1)) if merged else ""
            places.append(", ".join(filter(None, [name, self.location(passage.location)])))
        return list(filter(None, dict.fromkeys(places)))

    def facts(self, reading: Reading) -> list[str]:
        """How long the summary is, what made it, and what it could not draw on."""
        summary = reading.summary
        source_words = sum(count_words(document.text) for document in reading.documents)
        facts = [self.length.format(count_words(summary.text), source_words), summary.method]
        if summary.share_seen is not None:
            facts.append(self.seen.format(summary.model, percent(summary.share_seen)))
        return [*facts, *summary.warnings]


def percent(share: float) -> str:
    """A share that is never rounded to none or all of the whole."""
    if 0 < share < 0.01:
        return "<1%"
    return f"{min(share, 0.99) if share < 1 else 1:.0%}"


ENGLISH = Labels()
CHINESE = Labels(
    language="zh",
    summary="摘要",
    source="原文",
    keywords="关键词",
    support="依据",
    check="请核对",
    strip="摘要在原文中的位置",
    page="第 {} 页",
    document="文档 {}",
    length="{:,} / {:,} 字",
    seen="{} 读了原文的 {}",
)
LABELS = {labels.language: labels for labels in (ENGLISH, CHINESE)}
