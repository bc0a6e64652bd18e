"""Tracing generated sentences to the source, and doubting those that it does not bear out."""
