"""A patch for the source files of a blog, with its moved and dead links replaced."""
