"""Listing the English words that are no names, for the check of generated sentences."""

import re
from collections import Counter

import numpy as np

from gistline.core.errors import InputError
from gistline.core.settings import Count, Share
from gistline.generate.support.names import COMMON_WORDS_KIND
from gistline.models.folder import save_model
from gistline.train.config import TaskConfig
from gistline.train.job import Job
from gistline.train.pairs import PairData, open_pairs

_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,][ -])[A-Za-z][a-z]+\b")  # where a capital letter tells something


class Config(TaskConfig, frozen=True):
    data: PairData = PairData()
    least_documents: Count = 2
    least_lower_case: Share = 0.55  # of the documents that hold the word


def train(config: Config, job: Job) -> dict[str, float]:
    pairs, validation = open_pairs(job, config.data)
    documents: Counter[str] = Counter()
    for done, row in enumerate(pairs, 1):
        documents.update(set(_INSIDE_SENTENCE.findall(row.text)))
        job.report("counting", done)
    words = {
        word
        for word, count in documents.items()
        if word.islower()
        and count >= max(config.least_documents, config.least_lower_case * (count + documents[word.title()]))
    }
    if not any(word.istitle() for word in documents):
        raise InputError(f"{pairs} has no capital letters to tell names by; give cased English text")
    spelled = np.frombuffer(" ".join(sorted(words)).encode(), np.uint8)
    save_model(job.out, COMMON_WORDS_KIND, {}, {"words": spelled})

    held_out = [word for row in validation for word in _INSIDE_SENTENCE.findall(row.text)]
    right = sum((word.lower() in words) == word.islower() for word in held_out)
    return {"words": len(words), "accuracy": right / max(len(held_out), 1)}
