"""The commands that blogmap adds to Scrapy's."""
