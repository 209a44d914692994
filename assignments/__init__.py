"""The course that ships with the grader, one folder an assignment."""
