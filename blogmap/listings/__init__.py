"""Queries over the rows of a paginated site."""
