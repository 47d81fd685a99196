#!/bin/sh
# Starts scrapyd with the schedule beside this file, deploys the checkout to it, and runs until stopped.
set -eu
cd "$(dirname "$0")/.."
if [ ! -f "$BLOGMAP_WORKSPACE/blogmap.toml" ]; then
    echo "No blog is configured in $BLOGMAP_WORKSPACE. Run 'blogmap review' once first." >&2
    exit 1
fi
(cd scheduling && exec scrapyd --pidfile=) &
server=$!
trap 'kill $server 2>/dev/null' EXIT
trap 'exit 0' INT TERM
until scrapyd-client projects >/dev/null 2>&1; do
    kill -0 $server
    sleep 0.5
done
scrapyd-deploy
echo "Scheduled for $BLOGMAP_WORKSPACE. Ctrl-C stops it."
wait $server
