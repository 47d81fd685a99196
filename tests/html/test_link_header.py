import pytest

from blogmap.html.advertised import header_links


@pytest.mark.parametrize(
    ("header", "found"),
    [
        ('</1>; rel="prev", </3>; rel="next"', ["/3"]),
        ("</3>;REL=Next,</9>; rel=last", ["/3"]),
        ("</3>; title=x; rel = 'next'", ["/3"]),
        ('</3>; rel="last next"', ["/3"]),
        ('</next>; rel="prev"; title="next", </a>; rel="next-archive", </b>', []),
    ],
)
def test_a_link_is_chosen_by_its_relation_alone(header, found):
    assert [href for href, _ in header_links(header, "next")] == found
