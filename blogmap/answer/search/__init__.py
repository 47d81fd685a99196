"""Searching the stored entries: whose may be shown, and the results."""
