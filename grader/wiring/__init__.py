"""Reads the settings, and builds the service, the site and the workers from them."""
