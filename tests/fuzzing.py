"""Seeded damage to bytes and to JSON values, and a guarded process to try it in."""

import copy
import faulthandler
import json
import os
import re
import subprocess
import sys
import traceback
from pathlib import Path

MOST_BYTES = 3 * 10**9
MOST_SECONDS = 60
ODD_VALUES = [
    None, True, False, 0, 1, 2, 3, -1, 0.5, 255, 65_536, 2**31, 2**32, 2**63, 10**30, 10**400,
    1e-30, 1e14, 1e30, 3e38, -1e308, float("nan"), float("inf"), "", "0", "x", "\0", "\ud800",
    [], [0], [[]], [None], [0, 0, 0], {}, {"x": 1}, json.loads("[" * 254 + "]" * 254),
]  # fmt: skip
_ODD_BYTES = [
    b"\0",
    b"\xff",
    b"\x80",
    b"\0\0\0\0",
    b"\xff\xff\xff\xff",
    b"\xff\xff\xff\x7f",
    b"\xff\xff\x7f\x7f",
]


def places(value):
    """Each container in a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def spoil_json(value, rng, words=()):
    """Changes one place: to something odd, something close, something from elsewhere, or nothing."""
    everywhere = list(places(value))
    if not everywhere:
        return
    holder, key = rng.choice(everywhere)
    old, way = holder[key], rng.randrange(8)
    if way == 0:
        del holder[key]
    elif way == 1 and isinstance(holder, list):
        holder.append(copy.deepcopy(old))
    elif way == 1:
        donor, name = rng.choice([place for place in everywhere if isinstance(place[0], dict)])
        siblings = [
            other for other, _ in everywhere if isinstance(other, dict) and other.keys() & donor.keys()
        ]
        rng.choice(siblings)[name] = copy.deepcopy(donor[name])
    elif way == 2:
        alike = [other[name] for other, name in everywhere if name == key or rng.random() < 0.02]
        holder[key] = copy.deepcopy(rng.choice(alike))
    elif way < 5 and type(old) in (int, float):
        holder[key] = rng.choice([old + 1, old - 1, old * 2, -old, old + 4, rng.randrange(8)])
    elif way < 5 and isinstance(old, str) and words:
        holder[key] = rng.choice(words)
    else:
        holder[key] = copy.deepcopy(rng.choice(ODD_VALUES))


def spoil_bytes(data, rng, start=0, end=None):
    """Overwrites a few bytes between `start` and `end`, and keeps the length."""
    spoiled = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at = rng.randrange(start, end or len(data))
        new = rng.choice([*_ODD_BYTES, *[rng.randbytes(1), bytes([data[at] ^ 1 << rng.randrange(8)])] * 4])
        at -= at % len(new)
        spoiled[at : at + len(new)] = new
    return bytes(spoiled[: len(data)])


def spoil_text(data, rng):
    """Cuts the bytes short, changes or drops a few, or puts something wild in place of a word."""
    at = rng.randrange(len(data))
    word = rng.choice(list(re.finditer(rb"[^\s/,|]+", data)))
    wild = rng.choice([b"", b"-1", b"0", b"1.5", b"nan", b"1e999", b"99999999", b"9" * 30, b"\n", b"x"])
    return rng.choice(
        [
            data[:at],
            data[:at] + rng.randbytes(1) + data[at + 1 :],
            data[:at] + data[at + rng.randrange(9) :],
            data[: word.start()] + wild + data[word.end() :],
        ]
    )


def faults_of(module, seeds, folder):
    """What `module.attempt(seed, folder)` raises for each seed, or the crash or hang that stops it."""
    command = [sys.executable, "-m", __name__, module, str(seeds.start), str(seeds.stop), folder]
    done = subprocess.run(
        command, capture_output=True, text=True, errors="replace", cwd=Path(__file__).parents[1]
    )
    lines = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("[")]
    faults = {seed: fault for seed, fault in lines if fault}
    if done.returncode:
        faults[seeds.start + len(lines)] = f"The process ended with {done.returncode}: {done.stderr[-2000:]}"
    return faults


def _main(module, start, stop, folder):
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    faulthandler.enable()
    attempt = __import__(module, fromlist=["attempt"]).attempt
    for seed in range(int(start), int(stop)):
        faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
        fault = None
        try:
            attempt(seed, Path(folder))
        except Exception:
            fault = traceback.format_exc(-3)
        os.write(1, f"\n{json.dumps([seed, fault])}\n".encode())


if __name__ == "__main__":
    _main(*sys.argv[1:])
