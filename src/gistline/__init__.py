"""Summarize English and Chinese documents, and see where each sentence came from."""
