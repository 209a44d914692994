"""Regrades: running, previewing, applying and undoing them, and students' requests."""
