"""Visiting cited blogs: which are due, where each link leads, and its feed."""
