"""Looking beyond the feeds: for new homes and new feeds, for whom people read, and for their older posts.

All that is found waits for the user's decision. Each run does a bounded share, and remembers it.
"""
