"""Our side of the conversation with each runtime."""
