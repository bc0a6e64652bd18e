"""How often faithful sentences are marked, and sentences with a name or number swapped in."""

import json
import random
import re
from pathlib import Path

import rjieba
from common import arguments, load, print_table

from gistline.generate.support.trace import trace
from gistline.text.document import Document

# The swaps are found by these patterns, not by the check's own finder. A name is a run of capitalized
# words, none of which the article has in lower case, and the first of which it has inside a sentence.
NAME = re.compile(r"\b[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*\b")
NUMBER = re.compile(r"(?<![0-9A-Za-z.,])[0-9]+(?:[.,][0-9]+)*(?![0-9A-Za-z])")


def names_in(text, article):
    if not article[:200].isascii() and re.search("[\u4e00-\u9fff]", article):
        return [word for word, tag in rjieba.tag(text) if tag in ("nr", "ns", "nt") and len(word) > 1]
    lower = set(re.findall(r"\b[a-z]+", article))
    inside = set(re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", article))
    return [
        name
        for name in NAME.findall(text)
        if lower.isdisjoint(name.lower().split()) and not inside.isdisjoint(name.split())
    ]


def numbers_in(text, _):
    return NUMBER.findall(text)


def swapped(sentence, article, donor, rng):
    """The sentence with one name or number in place of another from `donor`, if that can be done."""
    choices = []
    for find in (names_in, numbers_in):
        taken = sentence if donor is article else sentence + article
        offers = sorted(
            {fact for fact in find(donor, donor) if not any(part in taken for part in fact.split())}
        )
        choices += [(fact, offers) for fact in find(sentence, article) if offers]
    if not choices:
        return None
    fact, offers = rng.choice(choices)
    return re.sub(rf"(?<![0-9A-Za-z]){re.escape(fact)}(?![0-9A-Za-z])", rng.choice(offers), sentence, count=1)


def trials(pairs, case=str):
    """For each kind of sentence, every one traced. `pairs` are articles with their summaries' sentences."""
    rng = random.Random(0)
    traced = {"other": [], "same": [], "faithful": []}
    for index, (article, sentences) in enumerate(pairs):
        document, other = Document(case(article)), pairs[(index + len(pairs) // 2) % len(pairs)][0]
        for kind, donor in (("other", other), ("same", article), ("faithful", None)):
            made = [swapped(line, article, donor, rng) if donor else line for line in sentences]
            traced[kind] += trace([case(line) for line in made if line], [document])
    return traced


def marked(traced):
    return f"{100 * sum(bool(sentence.doubts) for sentence in traced) / len(traced):.1f}% of {len(traced):,}"


def sentences_of(text):
    return [line[start:end] for line in text.splitlines() for start, end in Document(line).sentences]


def paired(rows, outputs):
    summaries = {output["id"]: output["summary"] for output in outputs}
    return [(row["text"], sentences_of(summaries[row["id"]])) for row in rows if row["id"] in summaries]


def within_article(pairs):
    """Less the sentences with a figure, or a capitalized word, that their article lacks."""
    kept = []
    for article, sentences in pairs:
        words = set(re.findall(r"\w+", article.lower()))
        facts = {line: re.findall(r"\b[\dA-Z]\w*", line) for line in sentences}
        kept.append((article, [line for line in sentences if words.issuperset(map(str.lower, facts[line]))]))
    return kept


def sets(options):
    news = load(options.data, f"cnndm_cased.{options.split}")
    for path in options.outputs:
        outputs = paired(news, map(json.loads, path.read_text().splitlines()))
        yield f"{path.stem}, all", outputs, str
        yield f"{path.stem}, within the article", within_article(outputs), str
        yield f"{path.stem}, within the article, lower-cased", within_article(outputs), str.lower
    rng = random.Random(0)
    yield (
        "the articles' own sentences",
        [(row["text"], rng.sample(sentences_of(row["text"]), 2)) for row in news],
        str,
    )
    highlights = paired(news, news)
    yield "people's highlights, all", highlights, str
    yield "people's highlights, within the article", within_article(highlights), str
    yield "people's highlights, within the article, lower-cased", within_article(highlights), str.lower
    for name in (f"headlines.{options.split}", "cail2022.val"):
        rows = load(options.data, name, 500)
        yield f"{name}, people's summaries", paired(rows, rows), str


def main():
    parser = arguments(__doc__)
    parser.add_argument(
        "outputs", nargs="*", type=Path, help="models' summaries of cnndm_cased, as JSON Lines"
    )
    parser.add_argument("--split", default="test")
    options = parser.parse_args()
    rows = [(name, *map(marked, trials(pairs, case).values())) for name, pairs, case in sets(options)]
    if options.split == "test":
        outputs = load(options.data, "cnndm.test.pointer-gen-cov")
        pairs = paired(load(options.data, "cnndm.test", 1000), outputs)
        traced = [sentence for article, lines in pairs for sentence in trace(lines, [Document(article)])]
        rows.append(("See et al.'s outputs, lower case and tokenized", "–", "–", marked(traced)))
    print_table(["Sentences", "Swapped from another article", "From the same article", "Unchanged"], rows)


if __name__ == "__main__":
    main()
