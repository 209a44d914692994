"""Submissions: taking uploads, storing their results, and showing them."""
