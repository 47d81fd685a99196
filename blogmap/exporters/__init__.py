"""The files in the workspace, one module a format."""
