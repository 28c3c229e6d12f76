"""Runs the command line, and kills it or fills its disk at a chosen change to a file.

Usage: python stopped_build.py kill|full|count NUMBER FOLDER ARGUMENTS...
Only changes under FOLDER count. `count` lets the command finish, and prints how many there were.
"""

import atexit
import errno
import os
import signal
import sys

from sceneboard.cli import main

fault, number, folder, *arguments = sys.argv[1:]
changes = 0


def watch(event, details):
    global changes
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    if (writes or event in ("os.rename", "os.remove", "os.rmdir")) and str(details[0]).startswith(folder):
        changes += 1
        if fault == "kill" and changes >= int(number):
            os.kill(os.getpid(), signal.SIGKILL)
        if fault == "full" and changes >= int(number) and writes:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), details[0])


if fault == "count":
    atexit.register(lambda: print(changes))
sys.addaudithook(watch)
main(arguments)
