"""Finds the faulty line of a wrong program: ranks its code by coverage, and searches for edits that repair it."""
