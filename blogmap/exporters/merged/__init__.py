"""Merged feeds: choosing their entries, writing their pages, publishing them."""
