"""What the user sees of a run: its progress and its outcome."""
