"""Errors, options and results: what every other part shares."""
