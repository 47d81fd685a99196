"""How long to wait before asking again: what a reply asks for, and what a run of failures earns."""

import re
import time
from collections.abc import Mapping

from blogmap.dates import DAY, HOUR, parse_date

LONGEST_RETRY_AFTER = 30 * DAY


def retry_after(headers: Mapping[str, str]) -> float:
    """Seconds, by Retry-After in either of its forms."""
    value = headers.get("retry-after", "").strip()
    return min(float(value) if value.isdecimal() else _seconds_until(value), LONGEST_RETRY_AFTER)


def fresh_for(headers: Mapping[str, str]) -> float:
    """Seconds, by max-age or else Expires."""
    if max_age := re.search(r"(?i)(?<![\w-])max-age\s*=\s*\"?(\d{1,12})", headers.get("cache-control", "")):
        return float(max_age[1])
    return _seconds_until(headers.get("expires", ""))


def back_off(failing_for: float, longest: float) -> float:
    """About as long again as it has been failing, so a new failure is asked again on the very next run."""
    return min(max(0, failing_for - HOUR), longest)


def _seconds_until(date: str) -> float:
    moment = parse_date(date)
    return max(0, moment.timestamp() - time.time()) if moment and moment.tzinfo else 0
