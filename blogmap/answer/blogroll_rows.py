"""Who is in the blogroll, and what it says of each.

It is published, so apart from the user's notes it holds only what a blog tells any visitor. A
subscription's addresses may hold a key, and so may a link in a post for members: neither is ever a source.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from blogmap.answer.counted_posts import in_period
from blogmap.answer.decisions import Decisions
from blogmap.answer.feed_facts import FeedFacts
from blogmap.answer.matching.current import current_matcher
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Answer, Blog, KnownSubscription
from blogmap.answer.my_list import my_list
from blogmap.answer.public import PublicFeeds, is_public_site, public_front
from blogmap.answer.subscription_rows import is_ignored
from blogmap.answer.titles import title_for
from blogmap.blogs.subscription_lists import Subscription, folders_named
from blogmap.config import Blogroll, Config
from blogmap.feeds.activity import Headline
from blogmap.feeds.state import LAPSE_OF_A_DOMAIN
from blogmap.items.observations import Visit
from blogmap.urls import address, address_key, web_parts, without_password
from blogmap.workspace import Workspace

Folder = tuple[str, ...]
Member = KnownSubscription | Blog


@dataclass(slots=True)
class PublicBlog:
    title: str
    url: str
    feed: str = ""  # empty if the blog advertises none
    description: str = ""
    latest: list[Headline] = field(default_factory=list)
    folder: Folder = ()
    note: str = ""


@dataclass(slots=True)
class BlogrollRow:
    """A blog that is in the blogroll, or could be put there."""

    member: Member
    is_in_by_rule: bool  # by its folder or its citations, if the user says nothing of it
    folder: Folder = ()
    public: PublicBlog | None = None  # if it is chosen and can be published
    obstacle: str = ""  # if it is chosen and cannot
    feed_to_poll: str = ""  # for its description and latest posts
    awaits_a_visit: bool = False  # these two tell obstacles apart
    may_hold_a_key: bool = False

    @property
    def is_chosen(self) -> bool:
        return self.is_in_by_rule if self.member.said.blogroll is None else self.member.said.blogroll


def blogroll_rows(workspace: Workspace, answer: Answer, wanted: Blogroll) -> list[BlogrollRow]:
    """My list, and the suggestions if they are wanted."""
    cited = {blog.subscription: blog for blog in answer.blogs if blog.subscription}
    rows = []
    for known in my_list(answer).kept:
        if not known.ignored:
            folder = _named_folder(wanted.folders, known.subscription)
            is_cited = not wanted.folders and _is_cited(cited.get(known.subscription), answer, wanted)
            rows.append(BlogrollRow(known, bool(folder) or is_cited, folder))
    for blog in answer.blogs:
        is_suggested = wanted.suggestions and answer.is_wanted(blog) and blog.confirmed
        is_offered = blog.is_a_neighbour and not (blog.subscription or blog.dropped)
        if is_offered and (is_suggested or blog.followed or blog.said.blogroll):
            is_wanted = is_suggested or (blog.followed and not wanted.folders)
            rows.append(BlogrollRow(blog, is_wanted and _is_cited(blog, answer, wanted)))
    _PublicDetails(workspace, answer, cited).add_to(rows)
    return rows


def in_order(blogs: list[PublicBlog], wanted: Blogroll) -> list[PublicBlog]:
    """Those in no folder, then the folders as the user named them. A blog with two feeds comes once."""
    places = {
        folder: next((n for n, name in enumerate(wanted.folders) if folders_named([name], [folder])), -1)
        for folder in {blog.folder for blog in blogs}
    }
    once: dict[str, PublicBlog] = {}
    for blog in sorted(blogs, key=lambda blog: (not blog.note, not blog.folder, blog.folder, blog.title)):
        once.setdefault(address_key(blog.feed or blog.url), blog)
    return sorted(
        once.values(), key=lambda blog: (places[blog.folder], blog.folder, blog.title.casefold(), blog.url)
    )


def subscriptions_to_look_at(config: Config, wanted: Blogroll, matcher: Matcher) -> Iterator[Subscription]:
    """Those that may be in the blogroll with no citation to show what is public of them."""
    decisions = Decisions(config, matcher)
    for subscription in matcher.subscribed.sites:
        site = matcher.subscribed.site(subscription)
        said = decisions.about_subscription(subscription, site, subscription.site)
        is_named = said.blogroll or subscription.former_feeds or _named_folder(wanted.folders, subscription)
        if is_named and not (said.drop or said.blogroll is False or is_ignored(matcher, site)):
            yield subscription


def _named_folder(names: list[str], subscription: Subscription) -> Folder:
    """From the part that the user named, down. The names of their other folders are private."""
    for name in names:
        for path in folders_named([name], subscription.folders):
            return folders_named([name], (path[start:] for start in range(len(path))))[-1]
    return ()


def _is_cited(blog: Blog | None, answer: Answer, wanted: Blogroll) -> bool:
    if not blog or (blog.dormant and answer.config.skip_dormant and not blog.followed):
        return False
    posts = (citation.post for citation in blog.citations if not citation.post.members_only)
    counted = {post.url for post in posts if in_period(post.published, wanted.since, wanted.until)}
    return len(counted) >= max(1, wanted.min_posts)


class _PublicDetails:
    def __init__(self, workspace: Workspace, answer: Answer, cited: dict[Subscription, Blog]) -> None:
        self._matcher, self._cited = current_matcher(workspace, answer.posts), cited
        self._public = PublicFeeds(self._matcher, answer.posts)
        self._named = {address_key(url) for url, said in answer.config.corrections.items() if said.blogroll}

    def add_to(self, rows: list[BlogrollRow]) -> None:
        """To leave out one of a blog's feeds is to leave out the blog."""
        refusals = (row.member for row in rows if row.member.said.blogroll is False)
        refused = {visit.root for member in refusals for visit in self._visits(member)}
        for row in (row for row in rows if row.is_chosen):
            visits = self._visits(row.member)
            visit = next((visit for visit in visits if self._shows_the_blog(visit, row.member)), None)
            if row.member.health == "changed hands":
                row.obstacle = "its feed has changed hands"
            elif not visits:
                row.awaits_a_visit = self._may_be_visited(row.member)
                row.may_hold_a_key = not row.awaits_a_visit
                row.obstacle = "it is not visited yet" if row.awaits_a_visit else "its address may hold a key"
            elif not visit:
                row.obstacle = visits[0].failure or "its site may no longer be the blog that you chose"
            elif visit.root in refused and not row.member.said.blogroll:
                row.obstacle = "you left out another feed of it"
            else:
                self._describe(row, visit)

    @cached_property
    def _facts(self) -> FeedFacts:
        return FeedFacts(self._matcher, to_judge=())

    def _visits(self, member: Member) -> list[Visit]:
        """Those that anyone could have made. One that shows the user's own choice of feed comes first."""
        matcher = self._matcher
        blog = member if isinstance(member, Blog) else self._cited.get(member.subscription)
        visits = [matcher.match(citation.link).visit for citation in (blog.citations if blog else ())]
        sites = [member.root] if isinstance(member, Blog) else matcher.subscribed.sites[member.subscription]
        for site in sites:
            root = matcher.root_of(site)
            own_roots = {"", address_key(site), address_key(root.url if root.kind == "platform" else site)}
            visit = matcher.visit_for(site, root)  # which may be of another blog, above this one
            if visit and (address_key(visit.root) in own_roots or _advertises(visit, member)):
                visits.append(visit)
        public = (visit for visit in visits if visit and self._public.is_public_visit(visit))
        return sorted(public, key=lambda visit: (not _advertises(visit, member), not visit.advertised))

    def _may_be_visited(self, member: Member) -> bool:
        if address_key(site := front_page_of(member)) in self._named:
            return True
        if isinstance(member, Blog):
            return is_public_site(self._matcher, site)
        cited = self._cited.get(member.subscription)
        is_cited = cited and not all(citation.post.members_only for citation in cited.citations)
        return bool(is_cited or public_front(self._matcher, member.subscription))

    def _shows_the_blog(self, visit: Visit, member: Member) -> bool:
        """A bad day takes nobody out. But a domain long without its feed may have a new owner."""
        if visit.failure or not web_parts(visit.root):
            return False
        state = self._matcher.states.get(_own_feed(member) or visit.feed_url)
        if state and state.answered and state.polled - state.answered < LAPSE_OF_A_DOMAIN:
            return True
        if isinstance(member, Blog):
            return not member.has_lapsed or bool(member.new_feed)
        return visit.post_survives or _advertises(visit, member)

    def _describe(self, row: BlogrollRow, visit: Visit) -> None:
        said, feed = row.member.said, self._public_feed(row.member, visit)
        title = title_for(visit.root, visit.title)  # the user's own name for it is private
        row.public = blog = PublicBlog(title, visit.root, feed, folder=row.folder, note=said.note)
        row.feed_to_poll = feed and self._as_polled(feed, row.member)
        if state := self._matcher.states.get(row.feed_to_poll):
            posts = self._facts.activity(state.url).latest
            blog.latest = [
                post._replace(url=without_password(post.url)) for post in posts if web_parts(post.url)
            ]
            blog.description = state.description

    def _public_feed(self, member: Member, visit: Visit) -> str:
        """The one that its pages advertise, unless it has moved or the user has replaced it."""
        advertised, present = self._public.advertised_by(visit), _present_feed(member)
        former = member.subscription.former_feeds if member.subscription else []
        if (former or present != _own_feed(member)) and present in self._public:
            return present
        return "" if address(advertised) in map(address, former) else advertised

    def _as_polled(self, public_feed: str, member: Member) -> str:
        """The user's own address for it, if that is only an earlier one or another spelling."""
        state = self._matcher.states.get(own := _own_feed(member))
        is_same = state and address(public_feed) in (address(own), address(state.address))
        return own if is_same and own in self._public else public_feed


def front_page_of(member: Member) -> str:
    return member.root if isinstance(member, Blog) else member.site


def _own_feed(member: Member) -> str:
    return member.feed_url if isinstance(member, Blog) else member.subscription.feed_url


def _present_feed(member: Member) -> str:
    return member.feed_to_add if isinstance(member, Blog) else member.present_feed


def _advertises(visit: Visit, member: Member) -> bool:
    return address_key(_present_feed(member)) in map(address_key, visit.advertised)
