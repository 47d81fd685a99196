"""Rows in JSON: a reply of an API, or the data that a page carries for its scripts."""
