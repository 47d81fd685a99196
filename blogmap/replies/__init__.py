"""What a server's reply means: one verdict for the crawl, the APIs, polls, visits and listings."""
