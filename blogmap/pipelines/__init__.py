"""What happens to every item: its links are cleaned, given a root, and stored."""
