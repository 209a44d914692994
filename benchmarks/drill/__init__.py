"""The fault drill: uploads go on while the service is broken in every way that we know. `python -m benchmarks.drill`."""
