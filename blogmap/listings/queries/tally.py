"""A bar chart of rows by one field, redrawn in place on a terminal."""

import shutil
import time
import unicodedata
from collections import Counter
from typing import TextIO

from blogmap.items.listing_rows import Fields
from blogmap.text import counted, one_line

MOST_BARS, LABEL_WIDTH, LONGEST_BAR = 40, 30, 50
REDRAW_SECONDS = 0.1


class Tally:
    def __init__(self, field: str, terminal: TextIO | None = None) -> None:
        self.field, self.terminal = field, terminal
        self.counts = Counter[str]()
        self._lines_drawn, self._drawn_at = 0, 0.0

    def count(self, row: Fields) -> None:
        self.counts[str(row.get(self.field, ""))] += 1

    def redraw(self) -> None:
        if self.terminal and time.monotonic() - self._drawn_at > REDRAW_SECONDS:
            columns, lines = shutil.get_terminal_size()
            self._replace(self.chart(columns, min(MOST_BARS, max(1, lines - 3))))
            self._drawn_at = time.monotonic()

    def finish(self, stream: TextIO) -> None:
        """Leave one chart, of everything counted."""
        self._replace([])
        text = "".join(f"{line}\n" for line in self.chart(shutil.get_terminal_size().columns, MOST_BARS))
        if "utf" not in (encoding := stream.encoding or "ascii").lower():
            text = text.replace("█", "#").encode(encoding, "replace").decode(encoding)
        stream.write(text)
        stream.flush()

    def chart(self, columns: int, most_bars: int) -> list[str]:
        top, total = self.counts.most_common(most_bars), self.counts.total()
        bars = [(_cut(one_line(value) or "(empty)", LABEL_WIDTH), count) for value, count in top]
        if others := len(self.counts) - len(top):
            bars.append((f"({counted(others, 'other')})", total - sum(count for _, count in top)))
        lines = [f"{counted(total, 'row')} by {self.field}"]
        if bars:
            label_width, largest = max(_width(label) for label, _ in bars), max(count for _, count in bars)
            digits = len(f"{largest:,}")
            room = max(1, min(LONGEST_BAR, columns - label_width - digits - 10))
            for label, count in bars:
                padding, bar = (
                    " " * (label_width - _width(label)),
                    "█" * max(1, round(room * count / largest)),
                )
                lines.append(f"{label}{padding}  {count:>{digits},} {count / total:>4.0%}  {bar}")
        return [_cut(line, columns - 1) for line in lines]  # a line that wraps could not be erased

    def _replace(self, lines: list[str]) -> None:
        if self.terminal:
            up = f"\x1b[{self._lines_drawn}A" if self._lines_drawn else ""
            self.terminal.write(f"\r{up}\x1b[J" + "".join(f"{line}\n" for line in lines))
            self.terminal.flush()
            self._lines_drawn = len(lines)


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else not unicodedata.combining(character)
        for character in text
    )


def _cut(text: str, width: int) -> str:
    if _width(text := text[: 2 * width + 1]) <= width:
        return text
    while text and _width(text) >= width:
        text = text[:-1]
    return text + "…"
