"""Pages for reading and for writing an assignment."""
