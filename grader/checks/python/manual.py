"""`check: manual` is the same in both languages."""

from grader.checks.manual import Manual

PROBLEM = Manual
