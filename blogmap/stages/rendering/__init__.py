"""`render=yes`: pages as a real browser draws them. It has no network of its own."""
