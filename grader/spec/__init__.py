"""Reads an assignment's folder and checks its shape. What needs an interpreter is left to each check's `compile`."""

from grader.spec.assignment import Assignment
from grader.spec.folder import read_folder
from grader.spec.loading import load

__all__ = ["Assignment", "load", "read_folder"]
