"""What an HTML page says: its body, its links, its next page, its rows, its feeds."""
