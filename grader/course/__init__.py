"""A course's rules as pure functions: no storage, and the time is passed in."""
