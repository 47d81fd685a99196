"""The source files of a static site, with one module for each generator.

A generator's `find` tells its sites by their configuration. Its `read` works out each post's address as a
build would, and hands the posts to `published_posts`. zola.py is a short example. What the generators share
is in common/, and each has a line in ../formats.py.
"""
