"""report.html, and the same page as `blogmap review` serves it. data/report draws it."""
