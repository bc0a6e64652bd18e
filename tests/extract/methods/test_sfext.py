"""SFExt against its formulas, written out plainly with no arrays and no laziness."""

import itertools
import math
import re
from collections import Counter

import pytest
from texts import made_up_english

import gistline
from gistline.text.stopwords import ENGLISH as STOP_WORDS

BARE = {"readable": False, "fill": False}


class Formulas:
    def __init__(self, text, coverage, redundancy, position=0, keywords=0, length=0):
        self.sentences = re.findall(r"\S[^.]*\.", text)
        self.words = [
            [w for w in re.findall(r"\w+", s.lower()) if w not in STOP_WORDS] for s in self.sentences
        ]
        self.costs = [len(sentence.split()) for sentence in self.sentences]
        self.n = n = len(self.sentences)
        self.alpha, self.lam, self.beta, self.rho, self.r = (
            min(coverage / n, 1),
            redundancy,
            position,
            keywords,
            length,
        )
        holders = Counter(word for words in self.words for word in set(words))
        vectors = [
            {w: c * math.log((n + 1) / holders[w]) for w, c in Counter(words).items()} for words in self.words
        ]
        norms = [math.hypot(*vector.values()) for vector in vectors]
        self.w = [
            [
                sum(value * b.get(word, 0) for word, value in a.items()) / (norms[i] * norms[j])
                for j, b in enumerate(vectors)
            ]
            for i, a in enumerate(vectors)
        ]
        self.keyword_weights = self.textrank()

    def textrank(self):
        edges = [
            edge for words in self.words for a, b in itertools.pairwise(words) for edge in ((a, b), (b, a))
        ]
        degrees = Counter(a for a, _ in edges)
        weights = dict.fromkeys(itertools.chain(*self.words), 1.0)
        for _ in range(5):
            received = dict.fromkeys(weights, 0.15)
            for a, b in edges:
                received[b] += 0.85 * weights[a] / degrees[a]
            weights = received
        top = sorted(weights, key=lambda word: -round(weights[word], 11))[:20]
        return {word: weights[word] / weights[top[0]] for word in top}

    def coverage(self, chosen):
        return sum(min(sum(row[j] for j in chosen), self.alpha * sum(row)) for row in self.w)

    def redundancy(self, chosen):
        return sum(self.w[i][j] for i in chosen for j in chosen if i != j)

    def gain(self, chosen, j):
        omega = math.exp((self.n - 0.5) / self.n - (j + 0.5) / self.n)
        gamma = 1 + sum(self.keyword_weights.get(word, 0) for word in set(self.words[j]))
        covered = self.coverage([*chosen, j]) - self.coverage(chosen)
        repeated = self.redundancy([*chosen, j]) - self.redundancy(chosen)
        return gamma**self.rho * (omega**self.beta * covered - self.lam * repeated) / self.costs[j] ** self.r

    def greedy(self, budget, delta):
        pool, chosen = list(range(self.n)), []
        while pool:
            gains = {j: self.gain(chosen, j) for j in pool}
            while pool:
                j = max(pool, key=gains.get)
                pool.remove(j)
                own = set(self.words[j])
                overlaps = (
                    len(own & set(self.words[i])) / min(len(own), len(set(self.words[i]))) for i in chosen
                )
                fits = sum(self.costs[i] for i in [*chosen, j]) <= budget
                if gains[j] > 1e-12 and fits and max(overlaps, default=0) <= delta:
                    chosen.append(j)
                    break
        return [self.sentences[j] for j in sorted(chosen)]


@pytest.mark.parametrize(("seed", "size"), [(0, 12), (1, 30), (2, 70), (3, 90)])
@pytest.mark.parametrize(("position", "keywords"), [(0, 0), (1, 0), (0, 0.5), (-0.5, 0.3)])
def test_the_lazy_greedy_chooses_what_the_formulas_do(seed, size, position, keywords):
    text = made_up_english(size, seed, vocabulary=80)
    settings = {"coverage": 6, "redundancy": 0.5, "position": position, "keywords": keywords, "length": 0.3}
    summary = gistline.summarize(
        text, method="sfext", words=100, settings=settings | BARE | {"overlap": 0.65}
    )
    assert summary.text.splitlines() == Formulas(text, **settings).greedy(100, 0.65)


@pytest.mark.parametrize("seed", range(8))
def test_it_comes_near_the_best_set_by_brute_force(seed):
    text = made_up_english(10, seed, vocabulary=30)
    settings = {"coverage": 4, "redundancy": 0, "position": 0, "keywords": 0, "length": 0}
    formulas = Formulas(text, **settings)
    summary = gistline.summarize(text, method="sfext", sentences=3, settings=settings | BARE | {"overlap": 1})
    found = formulas.coverage([formulas.sentences.index(passage.text) for passage in summary.passages])
    best = max(map(formulas.coverage, itertools.combinations(range(10), 3)))
    assert 0.9 * best <= found <= best + 1e-9  # the guarantee is 1 − 1/e


def test_position_favours_either_end():
    text = made_up_english(60)

    def mean_start(position):
        summary = gistline.summarize(text, method="sfext", sentences=3, settings={"position": position})
        return sum(passage.start for passage in summary.passages) / 3 / len(text)

    assert mean_start(8) < 0.2
    assert mean_start(-8) > 0.6


def test_with_every_part_off_but_position_it_is_the_lead():
    text = made_up_english(20)
    off = {"coverage": 0, "redundancy": 0, "keywords": 0, "length": 0}
    assert (
        gistline.summarize(text, method="sfext", settings=off).text
        == gistline.summarize(text, method="lead").text
    )
