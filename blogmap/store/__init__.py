"""SQLite. One module a noun, holding its tables and its queries."""
