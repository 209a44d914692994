"""Confines submitted code with bubblewrap, seccomp and resource limits. docs/threat-model.md has the threat model."""

from grader.sandbox.bubblewrap import Bubblewrap
from grader.sandbox.prestart import Prestarted
from grader.sandbox.self_test import prove

__all__ = ["Bubblewrap", "Prestarted", "prove"]
