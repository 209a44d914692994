"""What runs inside a sandbox. The rest of the package reads these files and never imports them."""
