"""What the stages observe and hand to the pipelines."""
