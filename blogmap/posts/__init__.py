"""The user's own posts: read from an export, from a platform, or from the blog's pages."""
