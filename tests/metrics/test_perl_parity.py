import importlib.util
import itertools
import random
import re
import subprocess

import numpy as np
import pytest
from metrics.perl_rouge import can_run, perl_rouge, release
from needs import skip_unless

from gistline.metrics.rouge import METRICS, rouge
from gistline.metrics.stemmer import stem_all

skip_unless(importlib.util.find_spec("rouge_metric"), "the Python package rouge-metric is not installed")
skip_unless(can_run(), "Perl with XML::Parser and DB_File is not installed")

WORDS = (
    "the The a of cat cats Children child went go goes better well best good mice mouse running runs ran "
    "agreement agree well-known U.S. don't $5 3.5 1,000 -- - . , `` '' café naïve 北京 _ x_y "
    "internationalization internationalizations antidisestablishmentarianism antidisestablishmentarianisms"
).split()
ROOTS = [
    "",
    "y",
    "a",
    "tr",
    "hop",
    "fizz",
    "fall",
    "rev",
    "trekk",
    "sky",
    "say",
    "toy",
    "syzyy",
    "relat",
    "4x4",
]
ROOTS += [
    "agr",
    "sens",
    "conform",
    "bow",
    "box",
    "depend",
    "adopt",
    "controll",
    "yell",
    "eye",
    "geo",
    "troubl",
]
SUFFIXES = (
    "s ss sses ies eed ed ing at bl iz y ly ational tional enci anci izer bli alli entli eli ousli "
    "ization ation ator alism iveness fulness ousness aliti iviti biliti logi icate ative alize iciti "
    "ical ful ness al ance ence er ic able ible ant ement ment ent ion sion ou ism ate iti ous ive ize e l ll"
).split()


def random_text(draw):
    words = draw.sample(WORDS, draw.choice([2, 5, 12, len(WORDS)]))
    lengths = [draw.choice([0, 1, 2, 3, 7, 15, 31, 32, 33, 70]) for _ in range(draw.randint(1, 3))]
    return "\n".join(" ".join(draw.choices(words, k=length)) for length in lengths)


@pytest.mark.parametrize(
    ("flags", "options"),
    [(["-m"], {}), ([], {"stem": False}), (["-m", "-f", "B"], {"combine": "best"})],
    ids=["default", "unstemmed", "best-reference"],
)
def test_every_document_scores_as_in_perl(tmp_path, flags, options):
    draw = random.Random(len(flags))
    summaries = [random_text(draw) for _ in range(120)]
    references = [[random_text(draw) for _ in range(draw.choice([1, 1, 3]))] for _ in summaries]

    expected = perl_rouge(summaries, references, tmp_path, flags)
    scores = rouge(summaries, references, tokenizer="perl", **options)

    for metric in METRICS:
        documents = scores[metric].documents
        ours = np.stack([documents.precision, documents.recall, documents.f1], axis=1)
        assert ours.any()
        np.testing.assert_allclose(ours, expected[metric], atol=2e-5, err_msg=metric)


def test_stems_equal_those_of_the_perl_script():
    words = sorted({"".join(parts) for parts in itertools.product(ROOTS, ["", *SUFFIXES], ["", *SUFFIXES])})
    irregular = {}
    for path in sorted((release() / "data" / "WordNet-2.0-Exceptions").glob("*.exc")):
        irregular |= dict(line.split()[:2] for line in path.read_text().splitlines())
    words = [word for word in [*words, *filter(str.isalpha, irregular)] if len(word) > 3]
    script = (release() / "ROUGE-1.5.5.pl").read_text("latin-1")
    stemmer = script[re.search(r"^local %step2list", script, re.MULTILINE).start() :]
    program = stemmer + '\ninitialise(); while (<STDIN>) { chomp; print stem($_), "\\n" }'

    perl = subprocess.run(
        ["perl", "-e", program], input="\n".join(words), capture_output=True, text=True, check=True
    )

    expected = [irregular.get(word, stem) for word, stem in zip(words, perl.stdout.splitlines(), strict=True)]
    assert [case for case in zip(words, stem_all(words), expected, strict=True) if case[1] != case[2]] == []
