"""The built-in adapters of `check: search`. Each `adapt(function, problem)` calls a function in one style.

They get the same `problem` as an author's adapter. Findings show their source, without annotations and docstrings,
so each file must stand alone.
"""
