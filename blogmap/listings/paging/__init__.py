"""Which page a listing reads next, and what shows that it has ended."""
