"""Link health: judging a cited page, choosing its capture in the Wayback Machine, and mending sources."""
