"""Which rows are wanted, and where they go while the crawl runs."""
