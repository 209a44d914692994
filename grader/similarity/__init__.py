"""Ranks pairs of submissions by the structure that they share. docs/similarity.md explains the method."""

from grader.similarity.ranking import Excerpt, Pair, Passage, rank

__all__ = ["Excerpt", "Pair", "Passage", "rank"]
