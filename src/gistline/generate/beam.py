"""Beam search over many articles at once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import torch
from msgspec import Meta
from torch import Tensor
from torch.nn.functional import pad

from gistline.core.settings import Count, NonNegative, Settings
from gistline.nn.memory import Memory, Source, State
from gistline.nn.pointer_generator import TINY, PointerGenerator
from gistline.nn.symbols import END, PAD, SENTENCE_END, START, UNKNOWN
from gistline.nn.trail import LONGEST_RUN, matching_runs


class Search(Settings, frozen=True):
    """A config's `[search]`, which `--set model.NAME=VALUE` changes in use."""

    beam: Annotated[int, Meta(ge=1, le=64)] = 4
    length_penalty: Annotated[float, Meta(ge=0, le=10)] = 1.0  # α in ((5 + length) / 6)^α
    coverage_penalty: NonNegative = 0.0  # the cost of each unit of attention past 1 on a source token
    splice_penalty: Annotated[float, Meta(ge=0, le=20)] = 0.0  # the cost of leaving a stretch of the source
    no_repeat: Annotated[int, Meta(ge=0)] = 3  # the n-grams that can't come twice; 0 allows all
    min_tokens: Annotated[int, Meta(ge=0)] = 35  # where there is no budget
    max_tokens: Count = 120
    new_words: bool = True  # whether it may write content words that the source lacks
    source_order: bool = False  # sort its sentences by where in the source they come from
    batch_size: Count = 100


class Limits(NamedTuple):
    """The length of one summary."""

    least: int  # tokens
    most: int
    sentences: int = 0  # exactly so many; 0 for any number


class Wording(NamedTuple):
    """What the search needs to know of the vocabulary."""

    writable: Tensor | None = (
        None  # [written] what may be written without being in the source; by default, all
    )
    hyphen: int = PAD


class Hypothesis(NamedTuple):
    score: float
    outputs: list[int]  # without `END`
    finished: bool = True


@dataclass
class _Beams:
    """The articles that are still being searched."""

    rows: Tensor  # [B] their places in the batch
    memory: Memory
    limits: Tensor  # [B, 3]
    allowed: Tensor  # [B, outputs]
    state: State
    outputs: Tensor  # [B, K, steps + 1], from `START` on
    scores: Tensor  # [B, K] log-probabilities

    def of_articles(self, kept: Tensor) -> "_Beams":
        memory = Memory(*(part[kept] for part in self.memory))
        state = {name: part[kept] for name, part in self.state.items()}
        rows, limits, allowed = self.rows[kept], self.limits[kept], self.allowed[kept]
        return _Beams(rows, memory, limits, allowed, state, self.outputs[kept], self.scores[kept])


@torch.inference_mode()
def beam_search(
    network: PointerGenerator,
    source: Source,
    limits: Sequence[Limits],
    search: Search,
    wording: Wording = Wording(),  # noqa: B008 (immutable)
) -> list[Hypothesis]:
    """The best summary of each article.

    An article leaves the batch once `beam` of its summaries have ended, or at its limit. If none has, it gets
    the longest run of whole sentences that any beam held, or failing that an unfinished sentence.
    """
    beams = _start(network, source, limits, wording.writable)
    ended: list[list[Hypothesis]] = [[] for _ in limits]
    furthest: list[list[int]] = [[] for _ in limits]  # what stands in where no summary ends within its limits
    while len(beams.rows):
        going = []
        for row, hypothesis in _advance(network, beams, search, wording.hyphen):
            ended[row].append(hypothesis)
        is_alive = beams.scores.isfinite()
        has_closed, closer = (is_alive & (beams.outputs[:, :, -1] == SENTENCE_END)).max(1)
        states = zip(
            beams.rows.tolist(), is_alive[:, 0].tolist(), has_closed.tolist(), closer.tolist(), strict=True
        )
        for place, (row, alive, closed, beam) in enumerate(states):
            if closed or (alive and furthest[row][-1:] != [SENTENCE_END]):
                furthest[row] = beams.outputs[place, beam, 1:].tolist()
            if alive and len(ended[row]) < search.beam:
                going.append(place)
        if len(going) < len(beams.rows):
            beams = beams.of_articles(torch.tensor(going, dtype=torch.long, device=is_alive.device))
    return [
        max(found, default=Hypothesis(-torch.inf, outputs, finished=False))
        for found, outputs in zip(ended, furthest, strict=True)
    ]


def _start(
    network: PointerGenerator, source: Source, limits: Sequence[Limits], writable: Tensor | None
) -> _Beams:
    memory = network.encode(source)
    (articles, width), device = source.words.shape, source.words.device
    allowed = torch.zeros(articles, network.written + width, dtype=torch.bool, device=device)
    allowed[:, : network.written] = True if writable is None else writable
    allowed.scatter_(1, source.outputs, True)
    allowed[:, [PAD, UNKNOWN, START]] = False
    allowed[:, [END, SENTENCE_END]] = True
    allowed[:, network.written :] &= network.copies
    outputs = torch.full((articles, 1, 1), START, device=device)
    rows, scores = torch.arange(articles, device=device), torch.zeros(articles, 1, device=device)
    return _Beams(
        rows, memory, torch.tensor(limits, device=device), allowed, network.start(memory), outputs, scores
    )


def _advance(
    network: PointerGenerator, beams: _Beams, search: Search, hyphen: int
) -> list[tuple[int, Hypothesis]]:
    """Lengthen the beams by a token, best first, and return those that end, each with its article's row."""
    probabilities, state = network.step(beams.memory, beams.state, beams.outputs[:, :, -1])
    probabilities = probabilities.clamp_(min=TINY).mul_(beams.allowed[:, None])
    _discourage_splices(probabilities, beams.outputs, beams.memory.outputs, search.splice_penalty)
    _forbid_repeats(probabilities, _without_hyphens(beams.outputs, hyphen), search.no_repeat)
    _keep_to_limits(probabilities, beams.outputs, beams.limits)

    # One more than the beam, since one of each beam's choices may be to end.
    best, tokens = probabilities.topk(min(search.beam + 1, probabilities.size(2)))
    scores = beams.scores[:, :, None] + best.log()
    penalties = search.coverage_penalty * (state["covered"] - 1).relu().sum(-1, keepdim=True)
    ranks, order = (scores - penalties).flatten(1).sort(descending=True, stable=True)
    parents = order // best.size(2)
    tokens, scores = tokens.flatten(1).gather(1, order), scores.flatten(1).gather(1, order)

    is_end = tokens == END
    places, choices = (is_end & ranks.isfinite())[:, : search.beam].nonzero(as_tuple=True)
    final_ranks = ranks[places, choices] / ((5 + beams.outputs.size(2)) / 6) ** search.length_penalty
    summaries = beams.outputs[places, parents[places, choices], 1:]
    ended = map(Hypothesis, final_ranks.tolist(), summaries.tolist())

    chosen = is_end.byte().argsort(stable=True)[:, : search.beam]
    lineage = (torch.arange(len(chosen), device=chosen.device)[:, None], parents.gather(1, chosen))
    beams.state = {name: part[lineage] for name, part in state.items()}
    beams.outputs = torch.cat([beams.outputs[lineage], tokens.gather(1, chosen)[:, :, None]], 2)
    beams.scores = scores.masked_fill(is_end, -torch.inf).gather(1, chosen)
    return list(zip(beams.rows[places].tolist(), ended, strict=True))


def _discourage_splices(probabilities: Tensor, outputs: Tensor, source: Tensor, penalty: float) -> None:
    """Charge for a word that leaves the stretch of the source being copied: that is where grammar fails."""
    if not penalty:
        return
    recent = outputs[:, :, -LONGEST_RUN:].flatten(0, 1)
    recent = recent.masked_fill(recent == START, SENTENCE_END)
    preceding = pad(source, (1, -1), value=SENTENCE_END).repeat_interleave(outputs.size(1), 0)
    runs = matching_runs(recent, preceding)[:, -1]
    runs = torch.where(recent[:, -1:] == SENTENCE_END, runs.clamp(max=1), runs)  # any sentence may come next
    goes_on = ((runs > 0) & (runs == runs.amax(1, keepdim=True))).view(*outputs.shape[:2], -1)
    free = pad(torch.where(goes_on, source[:, None], END), (0, 1), value=END)
    kept = probabilities.gather(2, free)
    probabilities.mul_(math.exp(-penalty)).scatter_(2, free, kept)


def _without_hyphens(outputs: Tensor, hyphen: int) -> Tensor:
    """The outputs, padded at the front. With hyphens, "9-year-old" would forbid "40-year-old" half way."""
    is_kept = (outputs != hyphen) | (outputs.roll(1, 2) == hyphen)
    return (outputs * is_kept).gather(2, is_kept.byte().argsort(stable=True))


def _forbid_repeats(probabilities: Tensor, outputs: Tensor, n: int) -> None:
    """An n-gram that reaches across the end of a sentence may come again: most sentences end alike."""
    if not 0 < n < outputs.size(2):
        return
    grams = outputs.unfold(2, n, 1)  # [B, K, grams, n]
    would_repeat = (grams[..., :-1] == outputs[:, :, None, outputs.size(2) - n + 1 :]).all(-1)
    would_repeat &= (grams[..., min(1, n - 1) :] != SENTENCE_END).all(-1)
    probabilities.scatter_(2, torch.where(would_repeat, grams[..., -1], PAD), 0.0)


def _keep_to_limits(probabilities: Tensor, outputs: Tensor, limits: Tensor) -> None:
    """A summary ends only where a sentence has, and no sentence is empty."""
    least, most, sentences = limits[:, :, None].unbind(1)
    length, last = outputs.size(2) - 1, outputs[:, :, -1]
    must_end = (length >= most) | ((sentences > 0) & ((outputs == SENTENCE_END).sum(2) >= sentences))
    may_end = (last == SENTENCE_END) & (must_end | ((sentences == 0) & (length >= least)))
    ending = probabilities[:, :, END] * may_end
    probabilities[:, :, SENTENCE_END] *= (last != SENTENCE_END) & (last != START)
    probabilities[must_end] = 0.0
    probabilities[:, :, END] = ending
