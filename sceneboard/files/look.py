"""What can be told of a file without opening it. As a script, it tells that of many.

It imports only from the standard library, so that it starts at once.
"""

import marshal
import os
import stat
import sys

Look = tuple[bool, int, int, int, int] | None
"""Whether it is an ordinary file, its size, its two change times and its inode. None if nothing is there."""


def look_at(path: str) -> Look:
    """A link is not followed."""
    try:
        found = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return stat.S_ISREG(found.st_mode), found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino


def look_at_each(top: str, paths: list[str]) -> list[Look]:
    return [look_at(top + path) for path in paths]


if __name__ == "__main__":
    sys.stdout.buffer.write(marshal.dumps(look_at_each(*marshal.loads(sys.stdin.buffer.read()))))
