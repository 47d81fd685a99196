import asyncio
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from blogmap.config import Source, Url
from blogmap.config.editing import save_source
from blogmap.errors import BlogmapError, WrongUsage
from blogmap.exporters.summary import citation_summary, headline
from blogmap.items.posts import Post
from blogmap.middlewares.example import EXAMPLE_BLOG, EXAMPLE_FOLDER, EXAMPLE_OPML
from blogmap.spiders.arguments import CHOICE_NAMES, CHOICES, OPML, Argument, with_choices, yes_or_no
from blogmap.spiders.neighbours import NeighboursSpider
from blogmap.stages.entry_work import record_entry_links
from blogmap.stages.list_fetching import use_subscriptions
from blogmap.stages.poll import poll_feeds, record_held_failures
from blogmap.stages.run import together
from blogmap.store.own_posts import post_count
from blogmap.urls import Location, address, without_password
from blogmap.workspace import Workspace


class ArchiveSpider(NeighboursSpider):
    """The whole job: read your blog, match its links with your subscriptions, write every file.

    The first run saves start and opml, so later runs need no arguments. With neither, it runs an example.
        blogmap crawl archive -a start=https://my-blog.example/ -a opml=feeds.opml
    """

    name = "archive"
    arguments = (
        Argument("start", "URL|FILE|FOLDER", "your blog, its feed, or an export of it"),
        OPML,
        *CHOICES,
        Argument("visit", "no", "contact only your blog: no poll and no visit", yes_or_no),
        Argument("full", "yes", "read every post again", yes_or_no),
        Argument("add", "yes", "this start is yours too, beside those already saved", yes_or_no),
        Argument("body", ".entry-content", "the CSS selector of a post's body, instead of detecting it"),
        Argument("render", "yes", "read it in a browser, for a blog that scripts draw", yes_or_no),
        Argument("base", "https://my-blog.example/", "the address of local files", Url),
    )

    @cached_property
    def shows_example(self) -> bool:
        told = self.scheduled or self.settings.get("BLOGMAP_WORKSPACE") or {"start", "opml"} & set(self.typed)
        return not (told or Workspace(None).config_file.exists())

    @property
    def typed_blog(self) -> str:
        return Location.of_a_blog(start) if (start := str(self.typed.get("start", "")).strip()) else ""

    @property
    def workspace_folder(self) -> str | Path:
        return EXAMPLE_FOLDER if self.shows_example else super().workspace_folder

    async def work(self) -> None:
        run, workspace = self.run, self.workspace
        if self.shows_example:
            self.given = {"start": EXAMPLE_BLOG, "opml": EXAMPLE_OPML, "blogroll": True} | self.given
        saved = workspace.config.source
        for source in saved:
            run.secrets.add(source.start)
        to_read, sources = self.choose_sources(saved)
        workspace.config = replace(with_choices(workspace.config, self.given), source=sources)
        await self.bring_store_up_to_date()
        if self.given.get("full"):
            await record_entry_links(run, anew=True)
        await use_subscriptions(run, self.given.get("opml"))
        visiting = self.given.get("visit", True)
        polling = asyncio.ensure_future(poll_feeds(run, self.subscribed_feeds() if visiting else []))

        async def map_blog() -> None:
            await self.read(to_read, saved)
            if not self.posts():
                await polling
                await record_held_failures(run)
                raise BlogmapError("No post matches title, since and until. Loosen them, or leave them out.")
            if visiting:
                await self.visit_cited_blogs(polling)
                await self.poll_found_feeds()
                await together(self.look_further(is_awaited=True), self.read_older_posts())

        await together(map_blog(), polling)
        for post in self.posts() if self.settings.getdict("FEEDS") else ():
            await run.record(as_result(post))

    def choose_sources(self, saved: list[Source]) -> tuple[list[Source], list[Source]]:
        """Those to read now, and all of the workspace's."""
        details = {name: self.given[name] for name in ("base", "body", "render") if name in self.given}
        if "start" not in self.given:
            if not saved:
                raise WrongUsage(f"No blog is configured in {self.workspace.folder}. Give -a start=URL.")
            return [replace(source, **details) for source in saved], saved
        start = Location.of_a_blog(self.given["start"])
        for source in saved:
            if address(source.start) == address(start):
                return [replace(source, **details)], saved
        if saved and not self.given.get("add"):
            first = without_password(saved[0].start.shown)
            raise WrongUsage(
                f"This workspace is for {first}. Add -a add=yes if the new start is yours too, "
                "or name another folder with --workspace to keep the two apart."
            )
        source = Source(start, **details)
        return [source], [*saved, source]

    async def read(self, sources: list[Source], saved: list[Source]) -> None:
        for source in sources:
            try:
                is_drawn_anew = replace(source, render=not source.render) in saved
                await self.read_blog(source, full=self.given.get("full") or is_drawn_anew)
            except BlogmapError as failure:
                if source not in saved or not post_count(self.workspace.db, source.start):
                    raise
                self.run.fail_at_end(failure)  # the other sources and the polls go on
            if source not in saved:
                save_source(self.workspace.config_file, source)

    def interrupted(self, *, by_limit: bool) -> None:
        if by_limit and self.workspace.locked and self.posts():
            super().interrupted(by_limit=by_limit)

    def finish(self) -> list[str]:
        answer = self.answer()
        lines = [*self.write_outputs(answer), *citation_summary(answer, self.workspace.folder)]
        if passing := [name for name in self.typed if name in CHOICE_NAMES]:
            names = ", ".join(passing)
            lines.append(f"  To keep {names} for later runs, scheduled ones too, set it in blogmap.toml.")
        if self.shows_example:
            lines.append("That was the bundled example, run offline.")
            lines.append(f"  To look around in it: blogmap review --workspace {EXAMPLE_FOLDER}")
            lines.append("  For your own blog: blogmap review")
        return [*lines, headline(answer)]


def as_result(post: Post) -> dict[str, object]:
    """A post as -o receives it."""
    links = [
        {"url": link.url, "text": link.text, "target": link.target, "root": link.root} for link in post.links
    ]
    return {"url": post.url, "title": post.title, "published": post.published, "links": links}
