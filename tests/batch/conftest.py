import json
import random

import pytest
from samples.prose import CHINESE, ENGLISH


@pytest.fixture
def write_corpus(tmp_path, monkeypatch):
    """Writes JSON Lines of different articles in a fresh working folder, and returns their rows."""
    monkeypatch.chdir(tmp_path)

    def write(name, count, first=0):
        rows = []
        for number in range(first, first + count):
            article = CHINESE if number % 5 == 4 else ENGLISH
            text = article.join(random.Random(number).sample(article.sentences, 8))
            rows.append({"id": f"doc-{number}", "text": text, "Rank": number})
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return rows

    return write
