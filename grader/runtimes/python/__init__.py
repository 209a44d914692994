"""Runs submitted Python and reports what it did. It holds no expected answer and judges nothing.

    first process ── fork server ── one worker for each batch of cases

The system's interpreter runs this package, so it uses only the standard library. Every submission waits for its
imports, which is why it does without `typing`, `json`, `ast` and `signal`.
"""
