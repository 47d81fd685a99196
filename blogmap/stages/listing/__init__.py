"""Reading a listing: its pages in turn, the pages of its rows, and what the store knows already."""
