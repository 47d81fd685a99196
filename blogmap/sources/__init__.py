"""Export formats and platform APIs, each read as posts."""
