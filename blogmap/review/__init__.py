"""`blogmap review`: the report as a local app, whose decisions are saved in blogmap.toml."""
