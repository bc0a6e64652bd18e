"""sumy's LexRank and its command, with a tokenizer that spares it downloading and loading NLTK's."""

import re
import sys

import sumy.__main__ as command
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words


class Tokenizer:
    def __init__(self, language):
        self.language = language

    def to_sentences(self, text):
        return re.split(r"(?<=[.!?])\s+", text)

    def to_words(self, sentence):
        return re.findall("[A-Za-z]+", sentence)


LEXRANK = LexRankSummarizer(Stemmer("english"))
LEXRANK.stop_words = get_stop_words("english")  # as its command sets them


def lexrank(text):
    document = PlaintextParser(text, Tokenizer("english")).document
    return "\n".join(map(str, LEXRANK(document, 3)))


if __name__ == "__main__":
    command.Tokenizer = Tokenizer
    sys.exit(command.main())
