"""`blogmap merge`: merging files, with no workspace."""
