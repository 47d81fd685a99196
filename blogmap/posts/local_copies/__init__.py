"""Local copies of a blog, one module a format, each read as posts."""
