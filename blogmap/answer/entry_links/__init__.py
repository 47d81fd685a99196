"""What the links in other people's entries tell: who links back, and whom the user's people read."""
