"""An autograder for Gradescope: `archive` packs it, and `autograder` is what runs there."""
