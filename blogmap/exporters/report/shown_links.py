"""The health of the user's links as the Links view gets it."""

from collections import Counter
from collections.abc import Sequence

from blogmap.answer.link_states import LinkHealth
from blogmap.items.link_checks import LinkState
from blogmap.urls import without_password


def shown_link_health(health: Sequence[LinkHealth], post_index: dict[str, int]) -> dict[str, object]:
    """Links that are well are only counted."""
    return {
        "linksByYear": Counter(row.post.published[:4] for row in health),
        "ailing": [
            (
                post_index[row.post.url],
                without_password(row.link.url),
                row.link.text,
                row.kind.value,
                "left" if row.is_settled else row.state.value,
                row.reason,
                row.replacement,
                row.left_because,
            )
            for row in health
            if row.state != LinkState.OK
        ],
    }
