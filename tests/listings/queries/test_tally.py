import io

from blogmap.listings.queries.tally import Tally


def tally_of(*values, terminal=None):
    tally = Tally("kind", terminal)
    for value in values:
        tally.count({"kind": value})
    tally.redraw()
    return tally


def test_bars_line_up_and_fit_the_screen():
    assert tally_of("金", "金", "", "\x1b[2Jx", "y").chart(columns=30, most_bars=3) == [
        "5 rows by kind",
        "金         2  40%  ██████████",
        "(empty)    1  20%  █████",
        "[2Jx       1  20%  █████",
        "(1 other)  1  20%  █████",
    ]


def test_the_live_chart_gives_way_to_the_last():
    screen = io.StringIO()
    tally_of("a", terminal=screen).finish(screen)
    live, last = screen.getvalue().split("\x1b[2A\x1b[J")
    assert live.replace("█", "#") == "\r\x1b[J" + last + "\r"
