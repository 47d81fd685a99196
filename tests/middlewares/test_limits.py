import gzip
import subprocess
import sys
import time

import pytest

from tests.neighbours import merged_links, opml, rss
from tests.web import Reply, redirect


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_an_input_past_a_limit_is_refused_alone_under_a_cap_on_memory(user, web):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    feeds = {
        "fine": rss("http://fine.example/", "http://fine.example/a-post"),
        "large": Reply(b" " * 34_000_000),
        "bomb": Reply(gzip.compress(b" " * 200_000_000, 1), headers={"Content-Encoding": "gzip"}),
        "loop": redirect("/feed", 302),
        "slow": lambda hit: time.sleep(7),
        "laughs": Reply(
            f'<!DOCTYPE rss [<!ENTITY e0 "ha">{laughs}]><rss><channel><title>&e9;</title></channel></rss>'
        ),
        "deep": Reply(f"<rss><channel><item>{'<a>' * 200_000}"),
    }
    for name, reply in feeds.items():
        web[f"http://{name}.example/feed"] = reply
    subscriptions = opml(user, *(f"http://{name}.example/feed" for name in feeds))
    command = user.command(
        "crawl", "feeds", "-s", "DOWNLOAD_TIMEOUT=5", "-s", "RETRY_TIMES=0", opml=subscriptions
    )
    subprocess.run(["prlimit", "--data=700000000", *command], env=user.env, check=True, timeout=120)
    reasons = [row["reason"] for row in user.rows("subscriptions.csv")]
    clues = ["", "size limit", "once decompressed", "redirects more often", "time limit", "entit", "nest"]
    assert [clue if clue in reason else reason for clue, reason in zip(clues, reasons, strict=True)] == clues
    assert merged_links(user) == ["http://fine.example/a-post"]
