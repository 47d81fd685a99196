"""Feeds: parsing, the identity of entries, merging."""
