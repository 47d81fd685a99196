"""Checking the pages that the posts link to, and finding captures of the dead ones."""
