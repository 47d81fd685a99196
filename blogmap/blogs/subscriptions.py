from dataclasses import dataclass, field


@dataclass(slots=True, eq=False)
class Subscription:
    feed_url: str  # as written
    title: str = ""
    site: str = ""  # its htmlUrl, if that is a web address
    folders: list[tuple[str, ...]] = field(default_factory=list)  # every place where it is listed


@dataclass(slots=True)
class SubscriptionList:
    subscriptions: list[Subscription] = field(default_factory=list)  # in order, each feed once
    warnings: list[str] = field(default_factory=list)


def read_subscriptions(data: bytes, name: str) -> SubscriptionList:
    raise NotImplementedError
