"""Assignments: drafts, publishing, versions and their plans."""
