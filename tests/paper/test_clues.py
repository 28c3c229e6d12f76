import base64
import gzip
import html
import json
import zlib
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneboard.artifacts.highlighting import listing
from sceneboard.model.settings import SiteConfig
from sceneboard.site.review.identity import identity_of
from sceneboard.site.review.readings import file_readings

CONFIG = SiteConfig.model_validate(
    {
        "authors": [
            {"name": "Ana M. Pérez", "url": "https://anap.github.io/", "note": "Write to amp@north.example"},
            {"name": "Li Li (李力)", "affiliations": ["Dept. of Optics, Northfield University", "Meta"]},
            "Jürgen Müller",
            "Inés García-López",
        ],
        "url": "https://huggingface.co/spaces/north-lab/diorama",
        "links": {
            "paper": "https://arxiv.org/abs/2701.01234v2",
            "code": "https://github.com/north-lab/bench",
        },
        "bibtex": "@misc{a, author = {S{\\o}ren Kj{\\ae}r and others}, doi = {10.1234/abc.5}}",
        "review": {"hide": ["Grant 4711"], "allow": ["Meta Quest"]},
    }
)
IDENTITY = identity_of(CONFIG)


def found_in(data):
    return [sighting.clue.source for sighting in IDENTITY.find(file_readings(data))]


@pytest.mark.parametrize(
    "text",
    [
        *("ana perez", "ANA\n  PÉREZ", "Pérez, Ana", "A. M. Pérez", "Perez, A.", "ana_perez-v2", "AnaPerez"),
        *(
            "Ana\u200b Pe\u0301rez",
            "Ana <b>Pér</b>ez",
            "Ana P{\\'e}rez",
            "aperez",
            "/home/ana/x",
            "Ana J. Perez",
        ),
        *(
            "C:\\Users\\Ana\\x",
            "Juergen Mueller",
            "J. Muller",
            "I. García-López",
            "Inés García",
            "由李力制作",
        ),
        *("Søren Kjær", "northfield university", "at Meta.", "amp@north.example", "grant #4711"),
        *("http://www.github.com/North-Lab/other", "git@github.com:north-lab/x.git", "north-lab/bench"),
        *(
            "https://north-lab-diorama.static.hf.space",
            "github.com/anap",
            "arXiv:2701.01234",
            "10.1234/abc.5",
        ),
    ],
)
def test_a_name_or_link_is_found_however_it_is_spelled(text):
    assert found_in(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        *(
            "<ul><li><a>x</a></li><li>y</li></ul><meta charset=x>",
            "Diana Perezova",
            "metal",
            "a Meta Quest 3",
        ),
        *(
            "github.com/north-labs/x",
            "https://arxiv.org/abs/2701.012345",
            "[2701,0.1234]",
            "Diorama",
            "others",
        ),
    ],
)
def test_lookalikes_are_not(text):
    assert not found_in(text.encode())


LAYERS = {
    "html": lambda data: html.escape(data.decode()).encode("ascii", "xmlcharrefreplace"),
    "json": lambda data: json.dumps(data.decode()).encode(),
    "address": lambda data: quote(data).encode(),
}
WRAPPERS = {
    "gzip": gzip.compress,
    "data address": lambda data: b'<image href="data:image/png;base64,' + base64.b64encode(data) + b'"/>',
    "pdf": lambda data: b"%PDF-1.4\n\xff stream\n" + zlib.compress(data) + b"endstream",
    "png": lambda data: b"\x89PNG\0\0\0\0zTXtAuthor\0\0" + zlib.compress(data),
}


@given(
    st.sampled_from(["Ana Pérez", "李力", "https://github.com/north-lab/bench"]),
    st.lists(st.sampled_from(list(LAYERS)), max_size=2),
    st.lists(st.sampled_from(list(WRAPPERS)), max_size=3),
)
def test_no_escaping_or_packing_hides_a_name(name, layers, wrappers):
    data = f"made by {name} today".encode()
    for step in [*map(LAYERS.get, layers), *map(WRAPPERS.get, wrappers)]:
        data = step(data)
    assert found_in(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_name_is_found_among_binary_data(encoding):
    assert found_in(b"\xff\0\1" + "Ana Pérez.".encode(encoding) + b"\0\xff")


def test_a_short_word_counts_in_a_header_but_not_among_binary_data():
    header = b'{"name":"Meta"}'
    assert not found_in(b"\xff\0 x Meta x \0")
    assert found_in(len(header).to_bytes(4, "little") + header + b"\xff\0")
    assert found_in(b"glTF" + bytes(8) + len(header).to_bytes(4, "little") + b"JSON" + header + b"\xff")


def test_a_name_is_found_across_the_colours_of_a_listing():
    assert found_in(json.dumps(listing("grant = 4711", ".py")).encode())


def test_an_address_that_cannot_be_parsed_is_looked_for_by_its_words():
    identity = identity_of(SiteConfig(bibtex="@misc{a, url={https://[reedmarsh]/code}}"))
    assert identity.is_in("See https://[reedmarsh]/code.") and not identity.is_in("See the code.")
