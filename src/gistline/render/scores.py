"""An evaluation as text, JSON or one HTML page."""

from collections.abc import Callable, Sequence

from gistline.metrics.evaluation import Evaluation
from gistline.metrics.ngrams import NGRAM_SIZES
from gistline.metrics.profile import Profile
from gistline.metrics.rouge import METRICS
from gistline.metrics.significance import Interval
from gistline.render.charts import LineChart
from gistline.render.jinja import render_template
from gistline.render.tables import Table
from gistline.render.terminal import printable, printable_json, printable_line

Figure = Table | LineChart

REFERENCES = "(references)"


def metric_name(metric: str) -> str:
    return metric.replace("rouge", "ROUGE-")


def points(share: float, sign: str = "") -> str:
    """A share out of 100, as papers print it."""
    return f"{100 * share:{sign}.2f}"


def span(interval: Interval, sign: str = "") -> str:
    return f"{points(interval.low, sign)} to {points(interval.high, sign)}"


def to_text(evaluation: Evaluation) -> str:
    tables = [figure.to_text() for figure in _figures(evaluation) if isinstance(figure, Table)]
    return "\n\n".join([*tables, "\n".join(map(printable_line, notes(evaluation)))])


def to_json(evaluation: Evaluation) -> str:
    return printable_json(evaluation.to_dict(), indent=2)


def to_html(evaluation: Evaluation) -> str:
    return html_report("Evaluation", notes(evaluation), _figures(evaluation))


FORMATS: dict[str, Callable[[Evaluation], str]] = {"text": to_text, "json": to_json, "html": to_html}


def html_report(title: str, remarks: Sequence[str], figures: Sequence[Figure]) -> str:
    return printable(render_template("scores.html", title=title, notes=remarks, figures=figures))


def notes(evaluation: Evaluation) -> list[str]:
    """What a reader needs in order to quote the scores."""
    signatures = {name: system.signature for name, system in evaluation.systems.items()}
    lines = [f"Documents: {evaluation.documents:,}"]
    if len(set(signatures.values())) == 1:
        lines.append(f"Signature: {evaluation.baseline.signature}")
    else:
        lines += [f"Signature of {name}: {signature}" for name, signature in signatures.items()]
    for name, profile in _profiles(evaluation).items():
        if empty := (profile.sentences == 0).sum():
            lines.append(f"Empty texts in {name}, which score 0: {empty:,}")
    if evaluation.references.positions is None:
        lines.append("Give --sources for positions and novel n-grams.")
    return lines


def _figures(evaluation: Evaluation) -> list[Figure]:
    tests = [_paired_tests(evaluation)] if len(evaluation.systems) > 1 else []
    return [
        _rouge_table(evaluation),
        *tests,
        length_table(evaluation),
        *ngram_tables(evaluation),
        *position_figures(evaluation),
    ]


def _rouge_table(evaluation: Evaluation) -> Table:
    rows = [
        [
            name,
            metric_name(metric),
            *map(points, (score.precision, score.recall, score.f1)),
            span(score.interval()),
        ]
        for name, system in evaluation.systems.items()
        for metric, score in system.rouge.items()
    ]
    return Table(
        "ROUGE", ["System", "Metric", "Precision", "Recall", "F1", "95% interval"], rows, word_columns=2
    )


def _paired_tests(evaluation: Evaluation) -> Table:
    first, *others = evaluation.systems
    rows = []
    for name in others:
        for metric in METRICS:
            difference, interval, p = (
                evaluation.systems[name].rouge[metric].compare(evaluation.baseline.rouge[metric])
            )
            rows.append([name, metric_name(metric), points(difference, "+"), span(interval, "+"), f"{p:.3f}"])
    header = ["System", "Metric", "Difference", "95% interval", "p"]
    return Table(f"F1 against {first}, paired by document", header, rows, word_columns=2)


def length_table(evaluation: Evaluation) -> Table:
    rows = [
        [
            name,
            *(f"{lengths.mean():.1f}" for lengths in (profile.sentences, profile.words, profile.characters)),
        ]
        for name, profile in _profiles(evaluation).items()
    ]
    return Table("Mean length", ["System", "Sentences", "Words", "Characters"], rows)


def ngram_tables(evaluation: Evaluation) -> list[Table]:
    profiles = _profiles(evaluation)
    header = ["System", *(f"{size}-grams" for size in NGRAM_SIZES)]
    repeated = [[name, *map(points, profile.repeated.mean(axis=0))] for name, profile in profiles.items()]
    novel = [
        [name, *map(points, profile.novel.mean(axis=0))]
        for name, profile in profiles.items()
        if profile.novel is not None
    ]
    tables = [
        Table("Repeated within a summary, %", header, repeated),
        Table("Not in the source, %", header, novel),
    ]
    return [table for table in tables if table.rows]


def position_figures(evaluation: Evaluation) -> list[Figure]:
    wanted = evaluation.references.positions
    if wanted is None:
        return []
    zones = [str(zone) for zone in range(1, len(wanted.counts) + 1)]
    rows, series = [], {}
    for name, profile in _profiles(evaluation).items():
        if positions := profile.positions:
            series[name] = [100 * share for share in positions.shares]
            cosine = [
                f"{positions.cosine(wanted):.4f}",
                "{:.4f} to {:.4f}".format(*positions.interval(wanted)),
            ]
            shares = [f"{share:.1f}" for share in series[name]]
            rows.append(
                [name, f"{sum(positions.counts):,}", *shares, *(["", ""] if positions is wanted else cosine)]
            )
    note = f"Sources with fewer than {len(zones)} sentences are left out."
    return [
        Table(
            "Sentences by zone of the source, %",
            ["System", "Matched", *zones, "Cosine", "95% interval"],
            rows,
            note,
        ),
        LineChart(
            "Position distribution", "Zone of the source, first to last", "Sentences, %", zones, series
        ),
    ]


def _profiles(evaluation: Evaluation) -> dict[str, Profile]:
    return {REFERENCES: evaluation.references} | {
        name: system.profile for name, system in evaluation.systems.items()
    }
