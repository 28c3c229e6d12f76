"""The spellings in which a name, an affiliation or a link gives an author away. All match folded text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from sceneboard.site.review.readings import folded

_GAP = r"(?:[^\w<>]|_)"
"""What may stand between two words. Not a tag's brackets, or `</li><li>` would be a name."""
_SHORTEST_JOINED = 6
"""Letters. Below this, a name written without its space is too often an ordinary word."""
_LONGEST_PARTICLE = 3
"""Such as `van`."""
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_BRACKETED = re.compile(r"[(（]([^()（）]*)[)）]")
_TITLES = ("dr", "prof", "jr", "sr", "phd", "ii", "iii")
_HOME = r"(?:[/\\](?:home|users)[/\\]+|/~)"

_ANONYMOUS_HOSTS = ("anonymous.4open.science",)
_ACCOUNT_HOSTS = (
    "github.com",
    "gitlab.com",
    "bitbucket.org",
    "huggingface.co",
    "hf.co",
    "x.com",
    "twitter.com",
)
"""Where the first folder is an account, all of whose pages tell the same."""
_HUB_KINDS = ("spaces", "datasets", "collections")
_PAPER_ID = re.compile(r"\d{4}\.\d{4,5}|10\.\d{4,9}/.+")
_ID_KEYS = ("id", "v", "user")


class Clue(NamedTuple):
    source: str
    """As site.yaml has it."""
    pattern: re.Pattern[str]
    anchor: str
    """A piece of every match. Looking for it first is far quicker than the pattern."""
    size: int
    """How many bytes a match has at least."""


def name_clues(name: str) -> Iterator[Clue]:
    """`Ana M. Pérez` is also `ana_perez`, `Pérez, Ana`, `A. Pérez`, `aperez` and the folder `/home/ana`."""
    for other in _BRACKETED.findall(name):
        yield from _phrase(name, _words(other))
    for spelling in dict.fromkeys((name, name.translate(_UMLAUTS))):
        words = _name_words(spelling)
        yield from _phrase(name, words)
        if len(words) < 2:
            continue
        first, *middle, last = words
        for order in ([last, first], [last, first, *middle], [*middle, last, first]):
            yield from _phrase(name, order)
        # Where the surname starts is not known, and people with two often use only the first.
        surnames = [words[at:] for at in range(1, len(words))]
        surnames += [[word] for word in middle if len(word) > _LONGEST_PARTICLE]
        initials = rf"{first[0]}\.(?:[ ~-]?[a-z]\.){{0,2}}"
        for parts in surnames:
            yield from _phrase(name, [first, *parts])
            family = f"{_GAP}?".join(parts)
            yield _clue(name, rf"(?:{initials}|{first} [a-z]\.?)[ ~]?{family}|{family}, ?{initials}", parts)
        if len(last) >= _SHORTEST_JOINED - 1:
            yield _clue(name, f"{first[0]}{last}", [first[0] + last])
        for own in (first, last, first[0] + last):
            yield Clue(name, re.compile(rf"{_HOME}{own}(?![a-z])"), own, len(own) + 2)


def surname(name: str) -> str:
    """As it is typed."""
    plain = _BRACKETED.sub("", name).partition(",")[0]
    return next((word for word in reversed(plain.split()) if folded(word).strip(".") not in _TITLES), "")


def place_clues(affiliation: str) -> Iterator[Clue]:
    """The whole, and each part between commas or brackets."""
    for spelling in dict.fromkeys((affiliation, affiliation.translate(_UMLAUTS))):
        yield from _phrase(affiliation, _words(spelling))
        for part in re.split(r"[,;/|()]| [-–—] ", spelling):
            words = _words(part)
            if len("".join(words).encode()) > 2:  # Not a state or a country's code.
                yield from _phrase(affiliation, words[1:] if words[0] == "the" else words)


def link_clues(link: str, title: str) -> Iterator[Clue]:
    """The address under any scheme, the account that holds it, and the id of a paper or a video."""
    try:
        parts = urlsplit(link if "://" in link or link.startswith("mailto:") else f"//{link}")
    except ValueError:  # BibTeX and `review.hide` are free text, and may hold such as https://[lab]/code.
        yield from _phrase(link, _words(link.rpartition("://")[2]))
        return
    if parts.scheme == "mailto" or parts.username:
        yield from _phrase(link, _words(parts.path if parts.scheme == "mailto" else parts.netloc))
        return
    host = (parts.hostname or "").removeprefix("www.")
    if host in _ANONYMOUS_HOSTS:
        return
    path = re.sub(r"(/index\.html?|\.git|\.pdf)$", "", unquote(parts.path).rstrip("/"))
    ids = [value for key in _ID_KEYS for value in parse_qs(parts.query).get(key, ())]
    ids += _PAPER_ID.findall(path) + ([path] if host == "youtu.be" else [])
    for own in ids:
        yield from _exact(link, own.strip("/"))
    if not ids:
        yield from _phrase(link, _words(f"{host} {path} {parts.query}"))

    folders = [folder for folder in path.split("/") if folder and folder not in _HUB_KINDS]
    if host.endswith(".hf.space"):
        # The Hub joins the owner and the name with a hyphen, so this also finds `owner/name`.
        yield from _phrase(link, _words(host.partition(".")[0]))
    elif host.endswith((".github.io", ".gitlab.io")):
        yield from _account(link, host.partition(".")[0], folders[:1], title)
    elif host in _ACCOUNT_HOSTS and folders and not ids:
        yield from _account(link, folders[0], folders[1:2], title)


def stated_clues(text: str, title: str) -> Iterator[Clue]:
    """An entry of `review.hide`, which is a link or else a phrase."""
    if re.match(r"https?://|mailto:", text):
        yield from link_clues(text, title)
    elif _PAPER_ID.fullmatch(text):
        yield from _exact(text, text)
    else:
        yield from _phrase(text, _words(text))


def _account(link: str, owner: str, project: list[str], title: str) -> Iterator[Clue]:
    words = _words(owner)
    if not words:
        return
    name = _GAP.join(words)
    hosts = "|".join(map(re.escape, (*_ACCOUNT_HOSTS, "githubusercontent.com")))
    kinds = "|".join(_HUB_KINDS)
    yield _clue(link, rf"(?:{hosts})[/:](?:(?:{kinds})/)?{name}(?![\w-])|{name}\.git(?:hub|lab)\.io", words)
    yield _clue(link, rf"{name}-[a-z0-9-]{{1,100}}(?:\.static)?\.hf\.space", words)
    for own in map(_words, project):
        yield _clue(link, f"{name}/{_GAP.join(own)}", [*words, *own])
    # The bare name is in `owner/model` ids and in handles. A short one is too often an ordinary word.
    if len("".join(words)) >= _SHORTEST_JOINED and not _is_named_after(words, title):
        yield _clue(link, rf"{f'{_GAP}?'.join(words)}(?![a-z])", words)


def _is_named_after(account: Sequence[str], title: str) -> bool:
    """A benchmark's account is often called what the benchmark is, as `diorama-bench` for Diorama."""
    letters, name = "".join(account), "".join(_words(title.partition(":")[0]))
    return letters in "".join(_words(title)) or (len(name) > _LONGEST_PARTICLE and name in letters)


def _name_words(name: str) -> list[str]:
    """With the given name first, and without titles, addresses or a second spelling in brackets."""
    parts = re.sub(r"<.*>", "", _BRACKETED.sub("", name)).split(",")
    return [word for part in reversed(parts) for word in _words(part) if word not in _TITLES]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(text))


def _exact(source: str, text: str) -> Iterator[Clue]:
    """For an id. With its dot left free, an arXiv number would match two figures of a table."""
    if words := _words(text):
        yield _clue(source, re.escape(folded(text)), words)


def _phrase(source: str, words: Sequence[str]) -> Iterator[Clue]:
    if words:
        may_join = len("".join(words).encode()) >= _SHORTEST_JOINED
        yield _clue(source, f"{_GAP}{{{int(not may_join)},4}}".join(words), words)


def _clue(source: str, pattern: str, words: Sequence[str]) -> Clue:
    """A match is a whole word or number, unless the clue is too long to be a part of another by chance."""
    letters = "".join(words)
    size = len(letters.encode())
    if letters[-1].isdigit():
        pattern = rf"(?<!\d)(?:{pattern})(?!\d)" if letters.isdigit() else rf"(?:{pattern})(?!\d)"
    if size < 2 * _SHORTEST_JOINED and letters.isascii() and not letters.isdigit():
        pattern = rf"(?<![a-z])(?:{pattern})(?![a-z])"
    return Clue(source, re.compile(pattern), max(words, key=len), size)
