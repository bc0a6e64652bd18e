"""The text layer: paragraphs, sentences, clauses and tokens as offsets into one string."""
