"""Visiting cited blogs: where each link leads, and its feed.

wanted.py says which links need a visit and when, and rounds.py runs them. One visit is a `Visitor`. It finds
the feed by discover.py, which tries what feed_leads.py suggests, and visit_recording.py keeps the result.
"""
