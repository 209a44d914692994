"""Settings in, the real parts put together."""
