"""What to read of a blog, and whether it has all been read."""
