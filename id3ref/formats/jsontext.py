"""JSON that loses nothing on the way in, and does nothing to a terminal on the way out."""

import json
import re
from typing import Any

from id3ref.dataset import require_distinct
from id3ref.errors import InputError

UNSAFE = r"\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
"""Controls, changes of direction and lone surrogates, beyond those that JSON always escapes."""
_UNSAFE = re.compile(f"[{UNSAFE}]")


def dumps(value: object, *, indent: int | None = None) -> str:
    r"""JSON with every script left readable.

    >>> print(dumps(["优秀", "\x9b"]))
    ["优秀", "\u009b"]
    """
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def loads(text: str) -> Any:
    """Parse JSON, refusing a key that is there twice, which would hide a branch."""
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        advice = " (from Python, write it with json.dump)" if text.startswith("{'") else ""
        if not error.pos:
            advice = " (are the arguments in order? A tree is JSON, as from fit --format json)"
        raise InputError(
            f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}{advice}"
        ) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the JSON has a number of too many digits") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        require_distinct([key for key, _ in pairs], "the keys of a JSON object")
    return result
