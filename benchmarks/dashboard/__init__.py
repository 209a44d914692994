"""`python -m benchmarks.dashboard` times every page and export of a large course, and the first page after a start."""
