"""What the user has decided about one blog or subscription: to follow it, to drop it, its kind, its title."""

from blogmap.config import Correction, Url
from blogmap.urls import address_key


class Decisions:
    """Unlike the corrections that steer matching, these do not pass on to the blogs below an address."""

    def __init__(self, corrections: dict[Url, Correction]) -> None:
        self._by_address = {address_key(url): correction for url, correction in corrections.items()}

    def about(self, *urls: str) -> Correction:
        """All that is said of any of a blog's addresses. The first address has the last word."""
        found = [said for url in urls if url and (said := self._by_address.get(address_key(url)))]
        return Correction(
            follow=any(said.follow for said in found),
            drop=any(said.drop for said in found),
            kind=next((said.kind for said in found if said.kind), None),
            title=next((said.title for said in found if said.title), ""),
        )
