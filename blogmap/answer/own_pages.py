"""Every page of the user's blog with whether it counts and why, and the groups of those left out."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import mode

from blogmap.answer.model import Answer, OwnPage, PageGroup
from blogmap.items.posts import JudgedPage, OtherReason, Post, PostReason, SourceRead
from blogmap.posts.counting import PostChoices
from blogmap.store.judged_pages import judged_pages
from blogmap.store.own_posts import post_urls, posts_of
from blogmap.text import counted
from blogmap.urls import address, is_under, prefixes, without_password
from blogmap.workspace import Workspace

# A group is worth a warning with this many characters, which an About page seldom has, and with links of its
# own: a twentieth as many as the posts have, within these bounds.
MUCH_PROSE, LINK_SHARE, FEWEST_LINKS, ALWAYS_MANY_LINKS = 3000, 0.05, 5, 100
MOST_WARNINGS = 3
LEFT_OUT_BY_THE_USER = "left out"  # the group of such posts

REASONS: dict[PostReason | OtherReason, str] = {
    "listed": "an index lists it as a post",
    "fed": "the feed lists it",
    "journal": "its entries have no pages of their own",
    "alike": "it looks like a post",
    "start": "it is the start page",
    "list": "it lists or repeats other pages",
    "copy": "its text is that of a post",
    "part": "it is a part or an attachment of a post",
    "unselected": "body matches nothing in it",
    "says_other": "its markup says that it is no post",
    "menu": "it is in the menu",
    "undated": "it has no date, and the posts do",
    "unlike": "its address or its template is not that of the posts",
}


def add_own_pages(workspace: Workspace, answer: Answer, unfiltered: list[Post]) -> None:
    """`unfiltered` are the posts that count but for since, until and title."""
    choices, pages = PostChoices(answer.config.corrections), dict[str, OwnPage]()
    chosen = {address(post.url): post for post in answer.posts}
    filtered_out = {address(post.url) for post in unfiltered} - chosen.keys()
    for read in answer.sources:
        for page in _pages_of(workspace, read, chosen):
            here, page.said = address(page.url), choices.said_of(page.url)
            if page.said is not None:
                page.reason = f"you said post = {str(page.said).lower()}"
            if here in chosen:
                page.counted, page.links = True, len(chosen[here].links)
            elif here in filtered_out:
                page.reason = "since, until or title leaves it out"
            elif page.said is False:
                page.group = page.group or LEFT_OUT_BY_THE_USER
            elif not page.group:
                page.reason = "another source has the same post, or a pipeline dropped it"
            pages.setdefault(here, page)
    answer.pages = [pages[here] for here in sorted(pages)]
    answer.page_groups = _groups(answer)
    answer.warnings = [*answer.warnings, *_warnings(answer, choices)]


def _pages_of(workspace: Workspace, read: SourceRead, chosen: dict[str, Post]) -> Iterator[OwnPage]:
    """As they were judged."""
    judged = judged_pages(workspace.db, read.source)
    for here, post in _stored_posts(workspace, read, chosen).items():
        page = judged.pop(here, None)
        reason = REASONS[page.reason] if page and not page.group else f"it was read from {read.how}"
        links = (
            sum(not (read.home and is_under(link.url, read.home)) for link in post.links)
            if here not in chosen
            else 0
        )
        yield OwnPage(post.url, post.title, reason, links)
    for page in judged.values():
        yield OwnPage(page.url, page.title, REASONS[page.reason], page.links, page.group, page)


def _stored_posts(workspace: Workspace, read: SourceRead, chosen: dict[str, Post]) -> dict[str, Post]:
    """They are not loaded again if all are among the `chosen`."""
    addresses = list(map(address, post_urls(workspace.db, read.source)))
    if all(here in chosen for here in addresses):
        return {here: chosen[here] for here in addresses}
    return {address(post.url): post for post in posts_of(workspace.db, read.source)}


def _groups(answer: Answer) -> list[PageGroup]:
    """Those with the most links of their own come first. What the user decides does not change the order."""
    members = defaultdict[str, list[OwnPage]](list)
    for page in answer.pages:
        if page.group:
            members[page.group].append(page)
    many_links = LINK_SHARE * sum(len(post.links) for post in answer.posts)
    many_links = min(max(FEWEST_LINKS, many_links), ALWAYS_MANY_LINKS)
    groups = []
    for name, pages in members.items():
        judged = [page.judged for page in pages if page.judged]
        reason = REASONS[mode(page.reason for page in judged)] if judged else pages[0].reason
        group = PageGroup(name, _place(pages), reason, pages)
        group.own_links = sum(page.own_links for page in judged)
        group.unread = max((page.unread for page in judged), default=0)
        undecided = [page.judged for page in pages if page.judged and page.said is None]
        group.may_be_posts = _are_writings(undecided, 1 + group.unread / len(pages), many_links)
        groups.append(group)
    return sorted(groups, key=lambda group: (-group.own_links, -len(group.pages), group.name))


def _are_writings(pages: list[JudgedPage], times: float, many_links: float) -> bool:
    """Each of `pages` stands for so many `times` as much, if they are a sample."""
    prose = sum(page.prose for page in pages if page.own_links)
    return times * prose >= MUCH_PROSE and times * sum(page.own_links for page in pages) >= many_links


def _place(pages: list[OwnPage]) -> str:
    """The address of the one page, or the folder that holds them all."""
    first, *others = (address(page.url) for page in pages)
    shared = set(prefixes(first)).intersection(*map(prefixes, others))
    return max(shared, key=len, default="") + "/" * bool(others)


def _warnings(answer: Answer, choices: PostChoices) -> Iterator[str]:
    for group in [group for group in answer.page_groups if group.may_be_posts][:MOST_WARNINGS]:
        example = without_password(max(group.pages, key=lambda page: page.links).url)
        pages = (
            f"{len(group.pages) + group.unread:,} pages such as {example} are"
            if group.pages[1:]
            else f"{example} is"
        )
        yield (
            f"{pages} left out of your posts, with much prose and {counted(group.own_links, 'link')} that no "
            "post has. Decide under Posts in `blogmap review`, or with post = true or false in blogmap.toml."
        )
    for url in choices.without_pages(page.url for page in answer.pages) if answer.pages else ():
        yield f"post is set for {without_password(url)}, and no page of your blog was read at or below it."
