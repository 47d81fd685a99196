"""link-health.csv."""

from blogmap.answer.link_health import LinkHealth
from blogmap.exporters.export import Export
from blogmap.exporters.spreadsheet import spreadsheet
from blogmap.urls import without_password

LINK_HEALTH_FILE = "link-health.csv"
COLUMNS = ("post_url", "url", "state", "reason", "replacement")


def as_row(health: LinkHealth) -> tuple[str, ...]:
    url = without_password(health.link.url)
    return health.post.url, url, health.state.value, health.reason, health.replacement


def export_link_health(export: Export) -> list[str]:
    if health := export.link_health:
        export.output.write(LINK_HEALTH_FILE, spreadsheet(COLUMNS, map(as_row, health)))
    return []
