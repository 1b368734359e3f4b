"""Text from files and to them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from id3ref.errors import InputError

type Source = str | os.PathLike[str]


@contextmanager
def blaming(source: Source) -> Iterator[None]:
    """Name the file in any error about it."""
    name = "standard input" if source == "-" else os.fspath(source)
    try:
        yield
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from error
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def read_text(source: Source, encoding: str = "utf-8", *, advice: str = "") -> str:
    """The text of a file, or of standard input for `-`, without a byte-order mark."""
    raw = sys.stdin.buffer.read() if source == "-" else Path(source).read_bytes()
    try:
        text = raw.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not {encoding} text: save it as UTF-8{advice}") from None
    except LookupError, ValueError:
        raise InputError(f"cannot read it with the encoding {encoding!r}") from None
    if "\0" in text:
        raise InputError(f"it has NUL bytes, so is not {encoding} text: save it as UTF-8{advice}")
    if not text or text.isspace():
        raise InputError("it is empty")
    return text


def write_text(destination: Source, text: str) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    content = text.encode(errors="backslashreplace")
    with blaming(destination):
        path = Path(destination)
        if path.exists() and not path.is_file():  # a device or a pipe is never replaced
            path.write_bytes(content)
            return
        path = Path(os.path.realpath(path))
        draft = path.with_name(f".id3ref-{os.urandom(8).hex()}")
        try:
            with draft.open("xb") as file:
                if path.exists():
                    draft.chmod(path.stat().st_mode)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
