"""Trying a Prolog query or a Python call on a program, without handing it in."""
