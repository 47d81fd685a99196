"""The commands that blogmap adds to Scrapy's."""

import gc

# Scrapy imports this first. By default the collector would spend a tenth of a command's time looking again
# at objects that last as long as it does.
gc.freeze()
gc.set_threshold(5000, 5, 10)
