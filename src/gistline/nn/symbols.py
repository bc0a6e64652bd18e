"""The tokens that every vocabulary starts with."""

SYMBOLS = ("<pad>", "<unk>", "<start>", "<end>", "\n")
PAD, UNKNOWN, START, END, SENTENCE_END = range(len(SYMBOLS))
