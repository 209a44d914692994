"""The Prolog side of the search for a faulty line: see `grader/checks/_locating`."""
