"""What site generators have in common: settings, front matter, templates and shortcodes."""
