"""Reading the user's posts: from a file, a platform's API or feed, or the blog's pages."""
