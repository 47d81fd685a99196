"""Visiting cited blogs: where each link leads, and its feed.

wanted.py says which links need a visit, schedule.py when, and rounds.py runs them. One visit is a `Visitor`.
It finds the feed by discover.py, which tries what leads.py suggests; recording.py keeps the result.
"""
