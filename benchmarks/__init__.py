"""Times every command and Python function on generated inputs. See docs/speed.md."""
