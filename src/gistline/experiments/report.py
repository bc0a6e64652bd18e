"""A paper's report: its tables as Markdown, its charts as SVG, and all of it as one page."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from gistline.core.files import replacing
from gistline.experiments.claims import claims_table
from gistline.experiments.corpus import SPLITS, Corpus
from gistline.experiments.paper import Paper
from gistline.experiments.results import Results
from gistline.metrics.texts import Lines, one_sentence_a_line
from gistline.read.corpus import Row
from gistline.render.charts import LineChart
from gistline.render.scores import REFERENCES, Figure, html_report, metric_name, notes, points, to_json
from gistline.render.tables import Table
from gistline.text.measure import count_words

PAGE = "report.html"

_ROWS_FOR_MEANS = 2000


def write_report(
    folder: Path,
    paper: Paper,
    results: Results,
    summaries: Mapping[str, Sequence[str]],
    validation: Mapping[str, Mapping[str, float]],
    size: str,
) -> Table:
    """Write the report and return its table of claims. Only the page quotes the corpus."""
    findings = paper.analyse(results)
    claims = claims_table(findings.claims)
    figures: list[Figure] = [
        claims,
        _scores(paper, results),
        *findings.figures,
        _corpus_statistics(results.corpus),
        _training(validation),
    ]
    remarks = [f"Size: {size}", *notes(results.evaluation)]
    markdown = [f"# {paper.title}", "\n".join(f"- {_markdown_remark(remark)}" for remark in remarks)]
    for figure in figures:
        if isinstance(figure, LineChart):
            name = re.sub(r"\W+", "-", figure.title.lower()) + ".svg"
            _write(folder / name, figure.to_svg())
            markdown.append(f"![{figure.title}]({name})")
        else:
            markdown.append(figure.to_markdown())
    _write(folder / "README.md", "\n\n".join(markdown))
    _write(folder / "scores.json", to_json(results.evaluation))
    _write(
        folder / PAGE, html_report(paper.title, remarks, [*figures, _side_by_side(results.test, summaries)])
    )
    return claims


def _markdown_remark(remark: str) -> str:
    return re.sub(r"refs:\S+", r"`\g<0>`", remark)


def _write(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text + "\n", encoding="utf-8")


def _scores(paper: Paper, results: Results) -> Table:
    rows = []
    for name, system in results.evaluation.systems.items():
        scores = [system.rouge[metric] for metric in paper.metrics]
        cells = [f"{points(score.f1)} ± {points(np.ptp(score.interval()) / 2)}" for score in scores]
        rows.append([name, *cells, f"{system.profile.words.mean():.1f}"])
    note = "After ± stands half the width of the 95% interval."
    return Table("F1", ["System", *map(metric_name, paper.metrics), "Words"], rows, note)


def _corpus_statistics(corpus: Corpus) -> Table:
    rows = []
    for split in SPLITS:
        pairs = iter(corpus.rows(split))
        sample = list(islice(pairs, _ROWS_FOR_MEANS))
        articles = one_sentence_a_line([row.text for row in sample])
        references = Lines.of([row.summary for row in sample], split=True).texts
        rows.append(
            [
                split,
                f"{len(sample) + sum(1 for _ in pairs):,}",
                *_mean_lengths(articles),
                *_mean_lengths(references),
            ]
        )
    header = [
        "Split",
        "Pairs",
        "Article, words",
        "Article, sentences",
        "Summary, words",
        "Summary, sentences",
    ]
    note = f"Means are of a split's first {_ROWS_FOR_MEANS:,} pairs. A Chinese character counts as a word."
    return Table("Corpus", header, rows, note)


def _mean_lengths(texts: Iterable[str]) -> list[str]:
    lengths = [(count_words(text), len(text.strip().splitlines())) for text in texts]
    return [f"{mean:,.1f}" for mean in np.mean(lengths, axis=0)]


def _training(validation: Mapping[str, Mapping[str, float]]) -> Table:
    names = list(dict.fromkeys(name for figures in validation.values() for name in figures))
    rows = [
        [trial, *(f"{figures[name]:.5g}" if name in figures else "" for name in names)]
        for trial, figures in validation.items()
        if figures
    ]
    return Table("Validation figures of the models kept", ["Model", *names], rows)


def _side_by_side(test: Sequence[Row], summaries: Mapping[str, Sequence[str]]) -> Table:
    """The article of median length, so that nobody chose it."""
    chosen = int(np.argsort([len(row.text) for row in test], kind="stable")[len(test) // 2])
    rows = [[REFERENCES, test[chosen].summary], *([name, texts[chosen]] for name, texts in summaries.items())]
    title = f"The test article of median length: {test[chosen].id}"
    return Table(title, ["System", "Text"], [*rows, ["(article)", test[chosen].text]], word_columns=2)
