"""Discourse structure: a clause segmenter, a shift-reduce parser, and the tree that they build."""

from gistline.discourse.analysis import Clause, Discourse, parse_discourse
from gistline.discourse.tree import Node, Nuclearity, Tree

__all__ = ["Clause", "Discourse", "Node", "Nuclearity", "Tree", "parse_discourse"]
