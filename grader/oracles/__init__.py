"""Right answers that need no solution file. None of this ever enters a sandbox."""
