"""Courses and their people: rosters, roles, partners, and copying a term."""
