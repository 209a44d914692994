"""Steadfast: an autograder that writes its own test cases."""
