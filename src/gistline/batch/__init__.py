"""Summarizing a corpus into a file: streamed, in order, on many cores, and resumable."""
