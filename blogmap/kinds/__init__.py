"""Whether a blog is a person's, a publication's or an organisation's, told from evidence."""
