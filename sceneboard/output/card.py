"""The files that hosts look for: a Space's card, and the rules for Git."""

import textwrap
import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING
from urllib.parse import quote

import yaml

from sceneboard.output.paths import is_hashed
from sceneboard.problems import Problems
from sceneboard.wording import escaped_markdown

if TYPE_CHECKING:  # Importing it loads pandas, which `qa` and `publish` do not need.
    from sceneboard.model.settings import SiteConfig

LONGEST_DESCRIPTION = 60
NO_JEKYLL_TEXT = b"This file tells GitHub Pages to serve the folder as it is, without running Jekyll.\n"
_WRITTEN = "# Written by Sceneboard. Once you edit this file, builds leave it alone.\n"

# The host serves large-file storage from another origin, which can break fonts and scripts.
_KEPT_IN_GIT = (".css", ".csv", ".html", ".js", ".json", ".md", ".svg", ".txt", ".wasm", ".woff2")
_KEPT_IN_ADDRESS = "%/:?#@&=+,;"
# Characters that Unicode files under other categories, and that are emoji all the same.
_OTHER_EMOJI = "‼⁉ℹ↔⤴⤵◻◼◽◾〰〽"


def space_card(config: "SiteConfig") -> str:
    """The Space's README.md. Raises InputError for a setting that the Hub would refuse."""
    space = config.space
    problems = Problems()
    if (length := _hub_length(space.short_description)) > LONGEST_DESCRIPTION:
        message = f"this has {length} characters, and the Hub refuses more than {LONGEST_DESCRIPTION}."
        problems.add("site.yaml", "space.short_description", message, "shorten it.")
    if not _is_emoji(space.emoji):
        problems.add("site.yaml", "space.emoji", f"{space.emoji!r} is not an emoji.", "use one such as 🏆.")
    problems.raise_if_any()

    front_matter = {
        "title": " ".join(config.title.split()),
        "emoji": space.emoji,
        "colorFrom": space.color_from,
        "colorTo": space.color_to,
        "sdk": "static",
        "app_file": "index.html",
        "short_description": space.short_description or _shortened(config.tagline),
        "tags": list(dict.fromkeys(["leaderboard", *space.tags])),
        "models": space.models,
        "datasets": space.datasets,
    }
    stated = {key: value for key, value in front_matter.items() if value}
    head = yaml.safe_dump(stated, allow_unicode=True, sort_keys=False, width=10_000)
    # The Hub ties a Space to its paper by an arXiv link in this text.
    links = "\n".join(
        f"- [{escaped_markdown(label)}]({quote(address, safe=_KEPT_IN_ADDRESS)})"
        for label, address in config.links.items()
    )
    sample = "The results on this site are sample data." if config.sample else ""
    paragraphs = [f"# {escaped_markdown(config.title)}", escaped_markdown(config.tagline), sample, links]
    return f"---\n{head}---\n\n" + "\n\n".join(filter(None, paragraphs)) + "\n"


def folder_attributes(paths: Iterable[str]) -> str:
    """The .gitattributes of a built folder. GitHub Pages would serve a large file's pointer in its place."""
    for_a_space = "".join(f"# {rule}" for rule in _large_file_rules(paths))
    return (
        f"{_WRITTEN}# Files named by their content must keep their bytes, line endings included.\n"
        "assets/** -text\n"
        "# To push this folder to a Space with Git, take the # off any rules below. Never for GitHub Pages.\n"
        f"{for_a_space}"
    )


def git_attributes(paths: Iterable[str]) -> str:
    """The .gitattributes of a Space, which keeps each binary type of the site in large-file storage."""
    return _WRITTEN + "".join(_large_file_rules(paths))


def _large_file_rules(paths: Iterable[str]) -> list[str]:
    examples = {path.rpartition(".")[2]: path for path in paths if is_hashed(path)}
    endings = [ending for ending, path in examples.items() if is_large_file(path)]
    return [f"assets/**/*.{ending} filter=lfs diff=lfs merge=lfs -text\n" for ending in sorted(endings)]


def is_large_file(path: str) -> bool:
    """Whether a Space keeps this file in large-file storage."""
    return is_hashed(path) and not path.endswith(_KEPT_IN_GIT) and path.rfind(".") > path.rfind("/")


def _hub_length(text: str) -> int:
    """The stricter of the two ways to count: in UTF-16 units, where most emoji are two."""
    return len(text.encode("utf-16-le")) // 2


def _shortened(text: str) -> str:
    width = LONGEST_DESCRIPTION
    while _hub_length(short := textwrap.shorten(text, width, placeholder="…")) > LONGEST_DESCRIPTION:
        width -= 1
    return "" if short == "…" else short


def _is_emoji(text: str) -> bool:
    # Unassigned (Cn) stands for emoji newer than this Python; Sk, Mn and Cf join and vary the others.
    kinds = ["So" if character in _OTHER_EMOJI else unicodedata.category(character) for character in text]
    return bool(kinds) and kinds[0] in ("So", "Cn") and set(kinds) <= {"So", "Cn", "Sk", "Mn", "Cf"}
