"""A page's repeated records."""
