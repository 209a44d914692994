"""The whole site: its first account, who may create courses, and backups."""
