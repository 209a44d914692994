"""Each driver's `call(target, case, settings)` hands one case to the program and returns what came back."""
