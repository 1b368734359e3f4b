"""The `id3ref` command: argument parsing and printing."""

import os
import sys
from collections.abc import Sequence

from id3ref.cli.arguments import parser
from id3ref.cli.commands import note
from id3ref.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0 for success, 1 for a wrong tree and 2 for no answer."""
    try:
        options = parser().parse_args(arguments)
        status: int = options.run(options)
        sys.stdout.flush()
    except InputError as error:
        note(f"error: {error}")
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        note("error: out of memory")
    except UnicodeEncodeError as error:
        note(f"error: the output cannot be written as {error.encoding}: set PYTHONIOENCODING=utf-8")
    except OSError as error:  # other files raise InputError, so this is standard output
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or it fails again at exit
        if isinstance(error, BrokenPipeError):
            return 141
        note(f"error: standard output: {error.strerror}")
    except Exception as error:  # left to Python, the status would be 1, which calls a tree wrong
        note(f"internal error, please report it: {error!r}")
    else:
        return status
    return 2
