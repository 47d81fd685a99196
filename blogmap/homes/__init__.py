"""Where the writer of a quiet blog has gone: the notice that they left, and whether the place is theirs."""
