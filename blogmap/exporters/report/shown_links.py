"""The health of the user's links as the Links view gets it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from blogmap.answer.link_states import LinkHealth
from blogmap.config import Config
from blogmap.items.link_checks import LinkState
from blogmap.urls import without_password


def shown_link_health(
    health: Sequence[LinkHealth], post_index: dict[str, int], config: Config
) -> dict[str, object]:
    """Links that are well are only counted, and those to ignored sites are left out."""
    health = [row for row in health if not row.is_ignored]
    folders = (
        source.start for source in config.source if not source.start.is_web and Path(source.start).is_dir()
    )
    return {
        "sourceFolder": next(folders, ""),
        "linksByYear": Counter(row.post.published[:4] for row in health),
        "ailing": [
            (
                post_index[row.post.url],
                without_password(row.link.url),
                row.link.text,
                row.kind.value,
                row.state.value,
                row.reason,
                row.replacement,
                row.left_because,
                row.left_by,
            )
            for row in health
            if row.state != LinkState.OK
        ],
    }
