"""Tiny generators of every variant, and a toy corpus that they learn in seconds."""

import json
import random

from needs import needs_module

torch = needs_module("torch")

from gistline.generate.pointer import make_source, padded
from gistline.generate.vocabulary import Vocabulary
from gistline.nn.architecture import Architecture
from gistline.nn.pointer_generator import PointerGenerator
from gistline.nn.symbols import SYMBOLS

torch.set_num_threads(1)  # networks this small only wait for threads

VARIANTS = {
    "lstm-attention": {"copy": False},
    "gru-attention": {"kind": "gru", "copy": False},
    "lstm-copy": {},
    "gru-copy": {"kind": "gru"},
    "lstm-coverage": {"coverage": True},
    "gru-coverage": {"kind": "gru", "coverage": True},
    "transformer": {"kind": "transformer"},
    "trail": {"trail": True, "coverage": True, "tied": True},
}
VOCABULARY = Vocabulary([*SYMBOLS, *"abcdefgh"], written=10)  # a to e can be written, f to h only read
CPU = torch.device("cpu")


def random_network(variant, seed=0):
    """Every weight is random and large, so that no term of a formula is idle."""
    sizes = Architecture(
        written=10, embedding=8, hidden=6, attention=5, layers=2, heads=2, **VARIANTS[variant]
    )
    network = PointerGenerator(sizes, len(VOCABULARY)).eval()
    generator = torch.Generator().manual_seed(seed)
    for parameter in network.parameters():
        parameter.data.normal_(std=0.4, generator=generator)
    return network


def source_of(*articles):
    """A batch of articles, in which each character is a word."""
    return make_source([VOCABULARY.encode_article(article) for article in articles], CPU)


def targets_of(articles, summaries):
    return padded(list(map(VOCABULARY.encode_summary, summaries, articles)), CPU)


NAMES = ["Ann", "Bob", "Cy", "Dee", "Eli", "Flo"]
PLACES = ["farm", "shop", "bank", "mill"]


def toy_pair(name, place, other):
    return {
        "text": f"It is late and {other} is asleep. They say that {name} is at the {place}.",
        "summary": f"{name} is at the {place}.",
        "topic": place,
    }


def write_toy_corpus(path, rows=200, rare_names=False):
    """With `rare_names`, no name comes twice, so that only copying can get it right."""
    choose = random.Random(0)

    def name():
        return "".join(choose.choices("bdgklmptvz", k=6)).title() if rare_names else choose.choice(NAMES)

    pairs = (toy_pair(name(), choose.choice(PLACES), name()) for _ in range(rows))
    path.write_text("".join(json.dumps(pair) + "\n" for pair in pairs))
    return path


TOY_SETTINGS = {
    "network.vocabulary": 28,
    "network.embedding": 24,
    "network.hidden": 24,
    "network.attention": 16,
    "network.layers": 1,
    "network.dropout": 0,
    "training.steps": 80,
    "training.learning_rate": 0.02,
    "search.min_tokens": 0,
}
