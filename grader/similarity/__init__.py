"""Ranks pairs of submissions by the structure that they share. docs/similarity.md explains the method."""

from grader.similarity.fingerprints import MOST_BYTES, is_source
from grader.similarity.ranking import Excerpt, Pair, Passage, rank

__all__ = ["MOST_BYTES", "Excerpt", "Pair", "Passage", "is_source", "rank"]
