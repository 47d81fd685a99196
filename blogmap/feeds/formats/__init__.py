"""The readers of RSS, Atom and JSON Feed, among which parse.py chooses."""
