"""The gradebook: policies, extensions, overrides, grades and exports."""
