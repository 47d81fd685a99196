"""A real Tiny Tiny RSS from Debian's packages, with a database of its own, in a temporary folder."""

import hashlib
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.readers.google_reader import PASSWORD, USER

PACKAGES = "tt-rss dbconfig-no-thanks mariadb-server php-cli php-mysql php-curl"
PROGRAM = Path("/usr/share/tt-rss/www")
SCHEMA = Path("/usr/share/dbconfig-common/data/tt-rss/install/mysql")
MARIADB = Path("/usr/sbin/mariadbd")

CONFIG = """<?php
const DB_TYPE = 'mysql', DB_HOST = 'localhost', DB_NAME = 'ttrss', DB_USER = 'root', DB_PASS = '';
const MYSQL_CHARSET = 'UTF8', PLUGINS = 'auth_internal', LOG_DESTINATION = '', SELF_URL_PATH = '{url}';
const CACHE_DIR = 'cache', LOCK_DIRECTORY = 'cache', ICONS_DIR = 'cache', ICONS_URL = 'cache';
const SINGLE_USER_MODE = false, AUTH_AUTO_CREATE = false, SESSION_COOKIE_LIFETIME = 3600;
// It downloads from the test web, and so must look up no name.
const _HTTP_PROXY = '{proxy}';
function gethostbyname($name) {{ return $name; }}
"""


def is_installed():
    return all(path.exists() for path in (PROGRAM, SCHEMA, MARIADB)) and bool(shutil.which("php"))


class TinyTinyRssServer:
    api = "ttrss"

    def __init__(self, folder, port):
        self.folder, self.url = folder, f"http://127.0.0.1:{port}/"

    def sql(self, statements, database="ttrss"):
        """The rows that they give."""
        options = ["--no-defaults", "--batch", "--skip-column-names", "--default-character-set=utf8mb4"]
        command = ["mariadb", *options, f"--socket={self.folder / 'socket'}", *filter(None, [database])]
        done = subprocess.run(command, input=statements, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return [tuple(line.split("\t")) for line in done.stdout.splitlines()]

    def reset(self, web):
        """One user, whose API is on, with no feeds and no folders."""
        (self.folder / "www/config.php").write_text(CONFIG.format(url=self.url, proxy=web.origin))
        digest = hashlib.sha1(PASSWORD.encode()).hexdigest()
        self.sql(f"""
            delete from ttrss_feeds; delete from ttrss_feed_categories; delete from ttrss_user_prefs;
            replace into ttrss_labels2 (id, owner_uid, caption) values (1, 1, 'Keep');
            update ttrss_users set login = '{USER}', salt = '', pwd_hash = 'SHA1:{digest}';
            insert into ttrss_user_prefs (owner_uid, pref_name, value)
            select 1, pref_name, def_value from ttrss_prefs;
        """)
        self.switch_api("true")

    def switch_api(self, value):
        self.sql(f"update ttrss_user_prefs set value = '{value}' where pref_name = 'ENABLE_API_ACCESS'")

    def make_folder(self, path):
        """Its id. A slash puts one folder inside another."""
        parent = "null"
        for title in filter(None, path.split("/")):
            find = (
                f"select id from ttrss_feed_categories where title = '{title}' and parent_cat <=> {parent};"
            )
            make = f"""insert into ttrss_feed_categories (owner_uid, title, parent_cat)
                values (1, '{title}', {parent});"""
            [(parent,)] = self.sql(find) or self.sql(make + find)
        return parent

    def add(self, url, folder="", title="[Unknown]", stars=0, labelled=0, entries=0, fetched=1e9):
        entry = f"""
            insert into ttrss_entries
                (guid, title, link, content, content_hash, updated, date_entered, date_updated)
            values (uuid(), 'An entry', '', '', '', from_unixtime({fetched}), now(), now());
            set @entry = last_insert_id();
            insert into ttrss_user_entries
                (owner_uid, ref_id, feed_id, marked, unread, uuid, tag_cache, label_cache)
            values (1, @entry, @feed, false, false, '', '', '');"""
        star = f"{entry} update ttrss_user_entries set marked = true where ref_id = @entry;"
        label = f"{entry} insert into ttrss_user_labels2 (label_id, article_id) values (1, @entry);"
        self.sql(f"""
            insert into ttrss_feeds (owner_uid, feed_url, title, cat_id)
            values (1, '{url}', '{title}', {self.make_folder(folder)});
            set @feed = last_insert_id(); {star * stars} {label * labelled} {entry * entries}""")

    @property
    def held(self):
        """The address and the folder of each feed."""
        return sorted(
            self.sql("""
            select feed_url, concat_ws('/', parent.title, folder.title) from ttrss_feeds
            left join ttrss_feed_categories folder on folder.id = cat_id
            left join ttrss_feed_categories parent on parent.id = folder.parent_cat""")
        )


@contextmanager
def running_in(folder):
    shutil.copytree(PROGRAM, folder / "www", ignore=lambda _, names: {"config.php", "feed-icons"} & {*names})
    for name in ("data", "www/cache/feeds", "www/cache/images"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    database = [
        *(MARIADB, "--no-defaults", f"--datadir={folder / 'data'}", f"--socket={folder / 'socket'}"),
        *("--skip-networking", "--skip-grant-tables", "--innodb-log-file-size=4M"),
        *(["--user=root"] if os.geteuid() == 0 else []),
    ]
    php = [
        *("php", "-S", f"127.0.0.1:{port}", "-t", folder / "www", "-d", "opcache.enable=0"),
        *("-d", f"pdo_mysql.default_socket={folder / 'socket'}", "-d", "disable_functions=gethostbyname"),
    ]
    with (
        _running(database, folder / "database.log", "ready for connections"),
        _running(php, folder / "php.log", "started"),
    ):
        server = TinyTinyRssServer(folder, port)
        server.sql("create database ttrss", database="")
        server.sql(SCHEMA.read_text())
        yield server


@contextmanager
def _running(command, log, sign_of_life):
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    with log.open("w") as output, subprocess.Popen(command, env=env, stdout=output, stderr=output) as process:
        try:
            deadline = time.monotonic() + 120
            while sign_of_life not in log.read_text():
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)
            yield
        finally:
            process.kill()
