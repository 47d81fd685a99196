"""Manners and safety, applied to every request and every redirect."""
