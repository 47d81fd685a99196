"""Reading HTML: its links, its dates, its pager and the feeds that it advertises."""
