"""Listings from Python: `blogmap.Listing`, and the child process that crawls for it."""
