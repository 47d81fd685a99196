"""Times every command and Python function on generated inputs. See docs/measurements.md."""
