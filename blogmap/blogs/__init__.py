"""Which blog a link belongs to, and whether that blog is subscribed to."""
