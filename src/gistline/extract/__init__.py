"""Choosing passages: one budgeted greedy, and the methods that give it gains."""
