"""Scoring summaries: ROUGE, where in the source they draw from, their n-grams, and significance."""
