"""A small site with a little of everything that the home page shows."""

import io

from PIL import Image

from sceneboard.pipeline import build
from tests.snapshots import write_snapshot

# Tern and Avocet both show as 0.600, and only full precision puts Tern first.
RESULTS = {
    "heron": (0.81234, 4.0),
    "tern": (0.6009, 1.0),
    "avocet": (0.6001, 2.0),
    "kite": (0.4, 0.1),
    "wren": (0.2, None),
}
SITE = """
title: "Harbours: building ports from words"
tagline: Agents build ports.
date: 2026-11-02
url: https://example.org/harbours
sample: true
accent: "#ffe600"
authors:
  - {name: First Author, affiliations: [North], note: Equal contribution}
  - {name: Second Author, affiliations: [North, South], url: "https://example.org/second"}
links: {paper: "https://arxiv.org/abs/2601.00001", code: "https://example.org/code"}
bibtex: "@misc{harbours, title = {Harbours & <Ports>}}"
compare: [build, repair]
tracks:
  all: {name: Overall, combine: {build: 0.5, repair: 0.5}}
  build:
    name: Build
    components: {layout: Layout}
    groups: domain
    example: {case: quay, instructions: Build a quay., evaluator: A judge looks.}
  repair:
    name: Repair
    example: {case: pier, instructions: Mend the pier., evaluator: Actors are matched.}
models:
  heron: {name: Heron, provider: North, effort: high, agent: Rigger}
  tern: {name: Tern, provider: South}
  avocet: {name: Avocet, provider: North, open_weights: true}
  kite: {name: Kite, provider: South, open_weights: true}
  wren: {name: Wren, provider: South, self_hosted: true}
cases:
  quay: {name: Quay, prompt: A stone quay at dawn., featured: true}
  pier: {name: Pier, prompt: A broken pier., featured: true}
"""


def small_snapshot(folder):
    rows = [
        {"track": track, "model": model, "case": case, "score": score, "layout": score, "domain": domain}
        # One dear case makes Tern's mean cost, but not its median, higher than Avocet's.
        | {"cost": 7.0 if (model, case) == ("tern", "quay") else cost}
        for track in ("build", "repair")
        for model, (score, cost) in RESULTS.items()
        for case, domain in {"quay": "stone", "mole": "stone", "pier": "wood", "jetty": "wood"}.items()
    ]
    rows.append({"track": "build", "model": "stint", "case": "quay", "score": 1, "domain": "stone"})
    picture = io.BytesIO()
    Image.new("RGB", (64, 48), "teal").save(picture, "PNG")
    files = {
        "content/takeaways.md": "# Takeaways\n\nAll can build: $x^2$.\n\n| a | b |\n| - | - |\n| 1 | 2 |\n",
        "content/takeaways.build.md": "Quays are easy.",
        "content/takeaways.repair.md": "Piers are hard.",
        "gallery/img/build/quay/tern/view.png": picture.getvalue(),
        "gallery/img/build/quay/kite/view.png": picture.getvalue(),
        "gallery/img/repair/pier/kite/view.png": picture.getvalue(),
    }
    return write_snapshot(folder, rows, SITE, files)


def built(snapshot):
    out = snapshot.with_name(f"{snapshot.name}-site")
    build(snapshot, out, snapshot.with_name("cache"))
    return out


def home_html(snapshot):
    return (built(snapshot) / "index.html").read_text()
