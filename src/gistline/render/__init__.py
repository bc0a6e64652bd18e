"""Summaries, scores and trees as text, JSON, Markdown and HTML."""
