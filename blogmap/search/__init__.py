"""What counts as the same word, for the search index and for merged feeds' keywords alike."""
