"""What the user sees of a run, and how Scrapy's settings apply to it."""
