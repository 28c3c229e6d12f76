"""A small snapshot with every kind of board."""

from tests.snapshots import write_snapshot

SITE = """\
title: Every kind
date: 2026-03-01
sample: true
authors: [{name: Ada Quillfeather, url: "https://quillfeather.example/"}]
compare: [build, paper]
metrics:
  psnr: {name: PSNR, unit: dB, decimals: 2, rounding: nearest}
  size: {better: lower, unit: MB, decimals: 1}
tracks:
  build: {table: build.csv, groups: [room], weights: {look: 0.75, fit: 0.25}, note: Lit by *one* lamp.}
  paper: {table: paper.csv}
  render: {table: render.csv, metrics: [psnr, size], rank_by: {psnr: 1, size: 1}, against: size}
  solve: {table: solve.csv}
  arena: {}
  both: {combine: {build: 0.5, solve: 0.5}}
models:
  heron:
    {name: Heron, provider: Reedmarsh, effort: high, url: "https://quillfeather.example/heron",
     footnotes: {text: Its paper gives another value., track: build}}
  tern: {color: "#336699", open_weights: true}
prices:
  heron: [{date: 2026-01-01, input: 2, output: 10}, {date: 2026-06-01, input: 1, output: 5}]
"""
MODELS = ("heron", "tern", "kite")


def every_kind(folder):
    build = ["model,case,room,private,look,fit,input_tokens,output_tokens,cost"]
    for m, model in enumerate(MODELS):
        for c in range(12):
            case, private = (f"held-{c}", "true") if c >= 4 else (f"open-{c}", "")
            look, fit = (17 * c + 29 * m) % 40 / 100 + 0.5 - 0.2 * m, (13 * c + 7 * m) % 50 / 100 + 0.3
            usage = f"{100_000 + 9_000 * c},20000," if model == "heron" else f",,{0.1 * m + c / 100:.2f}"
            build.append(f"{model},{case},{'ab'[c % 2]},{private},{look:.2f},{fit:.2f},{usage}")
    build.append("crake,open-0,a,,0.5,0.5,,,")
    render = ["model,case,psnr,size"]
    render += [
        f"{own},s{c},{30 - m + c / 7:.3f},{90 - 35 * m + c}" for m, own in enumerate(MODELS) for c in range(3)
    ]
    solve = ["model,case,run,score"]
    for m, model in enumerate(MODELS):
        solve += [f"{model},q{c},{run},{int((c + 2 * run) % 5 > m)}" for c in range(4) for run in (1, 2)]
    votes = ["track,model_a,model_b,winner"]
    for first, second, winners in (
        ("heron", "tern", "aaab"),
        ("tern", "kite", "aab"),
        ("kite", "heron", "bbba"),
    ):
        votes += [f"arena,{first},{second},{winner}" for winner in (*winners, "tie")]
    tables = {"build.csv": build, "render.csv": render, "solve.csv": solve, "votes.csv": votes}
    tables["paper.csv"] = ["model,score", "heron,0.61", "tern,0.7249", "kite,0.3"]
    return write_snapshot(folder, None, SITE, {name: "\n".join(rows) + "\n" for name, rows in tables.items()})
