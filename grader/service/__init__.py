"""Use cases.

A function that takes a `Service` is a use case, and opens its own transactions. One that takes a `Session` is a step,
and runs inside its caller's.

Building a statement costs more than running it, so those that every upload needs are built once, at import.
"""
