"""Feed readers' APIs, one module each, and the plan of what to change in a reader."""
