"""The job queue: its order, the workers' leases, and retries."""
