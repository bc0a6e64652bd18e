import numpy as np
import pytest
from needs import needs_module
from toy_discourse import AWKWARD, CHINESE

torch = needs_module("torch")
needs_module("accelerate")

from gistline.discourse.joint import JointModel
from gistline.discourse.joint_inputs import CLAUSE_TRAITS, WORD_TRAITS, joint_inputs, tagged_words, word_rows
from gistline.discourse.segmenter import segment
from gistline.nn.joint import JointNetwork, JointShape
from gistline.nn.weights import to_arrays
from gistline.text.document import Document
from gistline.train.nuclearity import make_batch

VOCABULARY = ["大桥", "渡轮", ",", "<V>", "<N>"]


def random_network(**shape):
    torch.manual_seed(0)
    network = JointNetwork(
        JointShape(embedding=6, hidden=5, **shape), len(VOCABULARY), WORD_TRAITS, CLAUSE_TRAITS
    )
    torch.nn.init.normal_(network.embedding.weight)
    return network.eval()


def inputs_of(text):
    document = Document(text, language="zh")
    clauses = segment(document, None)
    rows = {word: row for row, word in enumerate(VOCABULARY, 1)}
    return joint_inputs(document, clauses, word_rows(tagged_words(clauses), rows))


@pytest.mark.parametrize("joint", [True, False])
@pytest.mark.parametrize("traits", [True, False])
def test_numpy_gives_what_pytorch_gives_in_any_batch(joint, traits):
    network = random_network(joint=joint, traits=traits)
    articles = [inputs_of(text) for text in (CHINESE, "大桥通车", AWKWARD["no punctuation"], CHINESE * 140)]
    batch = make_batch(articles, np.arange(len(VOCABULARY) + 1), torch.device("cpu"))
    chances = [[] for _ in batch.lengths]
    for clause, odds in zip(batch.pairs.ravel(), network(batch)[0].sigmoid().ravel().tolist(), strict=True):
        chances[clause].append(odds)

    model = JointModel(to_arrays(network), "zh", VOCABULARY, 3000)
    found = np.concatenate([model.probabilities(article) for article in articles])
    assert found == pytest.approx(list(map(np.mean, chances)), abs=1e-5)
    assert found.std() > 1e-3


@pytest.mark.parametrize(("joint", "moved"), [(True, [False, True, True]), (False, [False, False, True])])
def test_only_the_joint_model_minds_a_neighbour(joint, moved):
    model = JointModel(to_arrays(random_network(joint=joint, traits=False)), "zh", VOCABULARY, 3000)
    before, after = (
        model.probabilities(inputs_of(f"天晴了。大桥通车。{last}。")) for last in ("渡轮", "大桥")
    )
    assert (abs(before - after) > 1e-6).tolist() == moved


def test_a_long_text_is_read_as_a_row_of_articles():
    article = "大桥昨天通车，渡轮年底停运。" * 2 + "\n\n"
    model = JointModel(to_arrays(random_network()), "zh", VOCABULARY, len(article) // 3)
    document = Document(article * 3)
    scores = model.score(document, segment(document, None)).reshape(3, 4)
    assert scores[2] == pytest.approx(scores[0])
