"""The pages, one module for each group of them. A view reads the request, calls one use case and renders."""
