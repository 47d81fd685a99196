"""How blogmap knows a file of its own among the user's, with no store to remember it by.

A file that people may edit carries a seal, which is a digest of the rest of it, so an edit breaks the seal.
"""

import re
from hashlib import blake2b
from pathlib import PurePath

_SEAL = re.compile(rb"blogmap [0-9a-f]{16}")
_BLANK_SEAL = b"blogmap " + b"0" * 16

_TEXT, _QUOTED = r"[^<>\n]*", r'"[^"\n]*"'
_LINK = f"<a href={_QUOTED}>{_TEXT}</a>"
_DIGEST_TITLE = r"[^\n]*, (?:week of )?\d{4}-\d\d-\d\d"
# Atom, which names its generator, and then each file exactly as it was written before there were seals.
_UNSEALED_FORMS = [
    r"<\?xml [^\n]*\n<feed [^\n]*\n<id>tag:blogmap\.invalid,(?:[^\n]*\n){3}<generator>blogmap</generator>.*",
    rf'<ul class="blogroll">\n(?:  <li>{_LINK} \(<a href={_QUOTED}>feed</a>\)</li>\n)*</ul>\n',
    rf"<\?xml version='1.0' encoding='UTF-8'\?>\n<opml version=\"2.0\">\n  <head>\n"
    rf"    <title>{_TEXT}</title>\n  </head>\n  (?:<body/>|<body>\n"
    rf'(?:    <outline type="rss" text=({_QUOTED}) title=\1 xmlUrl={_QUOTED} htmlUrl={_QUOTED}/>\n)+'
    r"  </body>)\n</opml>\n",
    rf'---\ntitle: "{_DIGEST_TITLE}"\ndate: \S+Z\n---\n(?:\n## [^\n]*\n\n(?:- [^\n]*\n(?:  [^\n]*\n)?)+)+',
    rf'<!doctype html>\n<meta charset="utf-8">\n<meta name="viewport" [^\n]*\n'
    rf"<title>({_DIGEST_TITLE})</title>\n"
    r"<h1>\1</h1>\n(?:<h2>[^\n]*</h2>\n<ul>\n(?:<li>[^\n]*</li>\n)+</ul>\n)+",
]


def sealed(name: str, content: bytes) -> bytes:
    """A JSON object, Markdown with front matter, HTML or XML, with a seal where no visitor sees it."""

    def with_seal(seal: bytes) -> bytes:
        if (suffix := PurePath(name).suffix) == ".json":
            indent = re.match(rb"{(\s*)", content)
            assert indent
            return b'{%b"generator": "%b",%b' % (indent[1], seal, content[1:])
        if suffix == ".md":
            return content.replace(b"---\n", b"---\n# Written by %b\n" % seal, 1)
        return content + b"<!-- Written by %b -->\n" % seal

    return with_seal(b"blogmap " + digest_of(with_seal(_BLANK_SEAL)).encode())


def digest_of(content: bytes) -> str:
    return blake2b(_SEAL.sub(b"", _plain_line_ends(content)), digest_size=8).hexdigest()


def has_whole_seal(content: bytes) -> bool:
    return b"blogmap " + digest_of(content).encode() in content


def is_blogmaps(content: bytes) -> bool:
    """Whether blogmap wrote all of this, in any version and from any store."""
    text = _plain_line_ends(content).decode(errors="replace")
    return has_whole_seal(content) or any(re.fullmatch(form, text, re.DOTALL) for form in _UNSEALED_FORMS)


def _plain_line_ends(content: bytes) -> bytes:
    """Git changes them on Windows."""
    return content.replace(b"\r\n", b"\n")
