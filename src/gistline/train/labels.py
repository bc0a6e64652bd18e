"""The classes that multi-task training predicts: K-means clusters over TF-IDF, or a column of the corpus."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated

import numpy as np
from msgspec import Meta

from gistline.core.errors import InputError
from gistline.core.settings import Count
from gistline.read.columns import MissingColumnError, find_column
from gistline.read.corpus import Row
from gistline.text.document import Document
from gistline.train.batches import Indices
from gistline.train.optimizer import Optimization

MOST_CLUSTERED = 20_000  # articles that the centres are fitted to; the others join the nearest
MOST_TERMS = 50_000


class Classification(Optimization, frozen=True):
    """A config's `[classifier]`. Either `clusters` or `column` turns multi-task training on."""

    clusters: Annotated[int, Meta(ge=2)] | None = None
    column: str | None = None
    rare: Count = 3  # a word in fewer articles than this is left out of the clustering

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.clusters is not None and self.column is not None:
            raise ValueError("clusters and column each give the labels; keep one")


def find_labels(
    train: Iterable[Row], val: Iterable[Row], size: int, settings: Classification, seed: int
) -> tuple[Indices, Indices] | None:
    """The class of each of the `size` training rows and of each validation row, where the settings ask."""
    if settings.column is not None:
        return _from_column(train, val, settings.column)
    if settings.clusters is not None:
        return _from_clusters(train, val, size, settings.clusters, settings.rare, seed)
    return None


def _from_column(train: Iterable[Row], val: Iterable[Row], column: str) -> tuple[Indices, Indices]:
    classes: dict[str, int] = {}
    train_labels = np.fromiter(
        (classes.setdefault(name, len(classes)) for name in _cells(train, column)), np.int64
    )
    if len(classes) < 2:
        raise InputError(f"the column {column!r} has one value throughout; name one that tells rows apart")
    return train_labels, np.fromiter((classes.get(name, -1) for name in _cells(val, column)), np.int64)


def _cells(rows: Iterable[Row], column: str) -> Iterator[str]:
    for row in rows:
        if (found := find_column((column,), tuple(row.columns))) is None:
            raise InputError(
                f"{row.place}: {MissingColumnError.among(row.columns, (column,), 'classifier.column')}"
            )
        if row.columns[found] is None or not (label := str(row.columns[found]).strip()):
            raise InputError(f"{row.place}: {found!r} is empty; give every row a label")
        yield label.casefold()


def _from_clusters(
    train: Iterable[Row], val: Iterable[Row], size: int, clusters: int, rare: int, seed: int
) -> tuple[Indices, Indices]:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(
        analyzer=_content_terms, min_df=rare, max_features=MOST_TERMS, dtype=np.float32
    )
    try:
        sample = vectorizer.fit_transform(islice(train, 0, None, -(-size // MOST_CLUSTERED)))
        with warnings.catch_warnings(action="error", category=ConvergenceWarning):
            centres = KMeans(clusters, n_init=3, random_state=seed).fit(sample)
    except (ValueError, ConvergenceWarning) as error:
        raise InputError(
            f"{size} rows are too few or too alike for {clusters} clusters; lower classifier.clusters"
        ) from error

    def nearest(rows: Iterable[Row]) -> Indices:
        waiting, labels = iter(rows), []
        while some := list(islice(waiting, 1000)):
            labels.append(centres.predict(vectorizer.transform(some)))
        return np.concatenate(labels, dtype=np.int64)

    return centres.labels_.astype(np.int64) if size <= MOST_CLUSTERED else nearest(train), nearest(val)


def _content_terms(row: Row) -> list[int]:
    tokens = Document(row.text).tokens
    terms: list[int] = tokens.terms[tokens.is_content].tolist()
    return terms
