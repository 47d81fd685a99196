"""What blog platforms and feeds hand out, as posts."""
