"""One module a command, holding it as `command`. Each imports what it needs only when it runs."""
