"""`python -m benchmarks.dashboard` times every page, and the exports, in a course of 2,000 students."""
