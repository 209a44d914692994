"""The search for the faulty lines of graded work: its jobs, and what they found."""
