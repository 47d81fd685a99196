"""The next page of a listing or an index."""
