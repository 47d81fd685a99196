"""Which of a blog's pages are posts, and which links in them the author wrote."""
