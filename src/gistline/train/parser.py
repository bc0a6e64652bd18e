"""The `parser` task: a shift-reduce parser from a treebank of `.dis` or `.rs3` files."""

import random
from itertools import pairwise
from pathlib import Path

from gistline.core.errors import InputError
from gistline.core.settings import Count, Share
from gistline.discourse.classifier import Classifier
from gistline.discourse.parser import SHIFT, parse_units
from gistline.discourse.parser_features import STOP, UNMARKED, ParserFeatures, punctuation_level
from gistline.discourse.parseval import parseval
from gistline.discourse.transitions import Subtree, merge_units, oracle, shift_reduce
from gistline.discourse.tree import Nuclearity, Tree
from gistline.discourse.treebank import GoldTree, load_tree
from gistline.discourse.words import Words, join_words, tag_words
from gistline.read.treebank import TREE_SUFFIXES, one_for_each_text
from gistline.train.decisions import Decisions, DecisionsConfig, DecisionsTraining, fit_decisions
from gistline.train.job import Job
from gistline.train.loop import Figures
from gistline.train.treebanks import language_of, read_splits

Parsed = tuple[list[Words], Tree]


class ParserTraining(DecisionsTraining, frozen=True):
    epochs: Count = 3
    batch_size: Count = 1  # walks through a document


class Config(DecisionsConfig, frozen=True):
    training: ParserTraining = ParserTraining()
    # Each tree is walked several times, all but the first with some wrong steps, to learn how to recover.
    walks: Count = 3
    wrong_steps: Share = 0.15
    clause_trees: bool = True  # also learn each tree with its units merged up to punctuation, as in use


def train(config: Config, job: Job) -> Figures:
    train_trees, val_trees = read_splits(job, config.data, TREE_SUFFIXES, _read_trees)
    language = config.language or language_of(gold.units for gold in train_trees)

    def prepare(trees: list[GoldTree]) -> list[Parsed]:
        given = [([tag_words(unit, language) for unit in units], tree) for units, tree in trees]
        return given + [clause_tree(*parsed) for parsed in given if config.clause_trees]

    chance = random.Random(config.seed)
    examples = [
        example
        for units, tree in prepare(train_trees)
        if tree.size > 1
        for example in _walks(units, tree, config, chance)
    ]
    if not examples:
        raise InputError(f"each tree in {job.data} has a single unit; give trees that join two or more")
    val = prepare(val_trees)

    def validate(classifier: Classifier) -> Figures:
        pairs = [(parse_units(classifier, units), tree) for units, tree in val]
        span, nuclearity = parseval(pairs[: len(val_trees)])
        return {"loss": 1 - sum(parseval(pairs)) / 2, "span": span, "nuclearity": nuclearity}

    repeats = config.walks * (1 + config.clause_trees)
    return fit_decisions(examples, 1 + len(Nuclearity), validate, language, config, job, repeats)


def clause_tree(units: list[Words], tree: Tree) -> Parsed:
    """The tree with each unit that ends without punctuation joined to the next."""
    starts = [0, *(index for index, unit in enumerate(units[:-1], 1) if punctuation_level(unit) != UNMARKED)]
    clauses = [join_words(units[start:end]) for start, end in pairwise([*starts, len(units)])]
    return clauses, merge_units(tree, starts)


def _read_trees(paths: list[Path]) -> list[GoldTree]:
    return [load_tree(path) for path in one_for_each_text(paths)]


def _walks(units: list[Words], gold: Tree, config: Config, chance: random.Random) -> list[Decisions]:
    features = ParserFeatures(units)
    shared_bags = list(features.bags())
    ends_sentence = [True, *(punctuation_level(unit) >= STOP for unit in units)]

    def walk(wrong_steps: float) -> Decisions:
        decisions = Decisions(list(shared_bags), [], [])

        def follow(left: Subtree, right: Subtree, may_shift: bool) -> Nuclearity | None:
            step = oracle(gold, right)
            decisions.slots.append([*features.slots(left, right), len(decisions.bags)])
            decisions.bags.append(features.state(left, right))
            decisions.labels.append(step or SHIFT)
            # Only mistakes that a parser does make: not those that punctuation rules out.
            is_open = may_shift and ends_sentence[right.start] == ends_sentence[right.end]
            if is_open and chance.random() < wrong_steps:
                return None if step else gold.nodes[right.start - 1].nuclearity
            return chance.choice(list(Nuclearity)) if step and chance.random() < wrong_steps else step

        shift_reduce(gold.size, follow)
        return decisions

    return [walk(config.wrong_steps if number else 0) for number in range(config.walks)]
