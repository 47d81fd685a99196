"""What blog platforms and feeds hand out, as posts. One module a platform; registry.py lists them."""
