"""Alembic revisions. They go forward only: the way back is the backup that an upgrade makes."""
