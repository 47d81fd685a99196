"""Statuses and counts, derived from the store, the subscription list and the configuration."""
