"""JavaScript regexes in our dialect, which reads a few of the same signs differently."""

import re

from stream_sds.errors import ConfigError
from stream_sds.importers.cribl.javascript import Regex

# A set at each end, so that a hyphen next to it in a class makes no range.
_SPACES = r"\s\x{2028}\x{2029}\x{FEFF}\p{Zs}"
_ESCAPE = r"\\(?:u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]+\}|[pP]\{[^}]*\}|.)"
_TOKEN = re.compile(rf"{_ESCAPE}|\[(?:{_ESCAPE}|[^\]\\])*\]|\$", re.DOTALL)
_CLASS_TOKEN = re.compile(rf"{_ESCAPE}|\[", re.DOTALL)
_EMPTY_CLASSES = {"[^]": "(?s:.)", "[]": r"[^\s\S]"}


def translate_regex(regex: Regex) -> str:
    """The `g` flag is left to the caller."""
    if unknown := set(regex.flags) - set("gimsu"):
        raise ConfigError(f"the regex flag {min(unknown)} has no equivalent")

    def token(found: re.Match[str]) -> str:
        text = found[0]
        if text == "$":  # ours also takes a final newline
            return text if "m" in regex.flags else r"\z"
        if text.startswith("["):
            inside = _CLASS_TOKEN.sub(lambda item: _class_item(item[0]), text[1:-1])
            return _EMPTY_CLASSES.get(text, f"[{inside}]")
        return f"[{_SPACES}]" if text == r"\s" else _escape(text)

    flags = "".join(flag for flag in "ims" if flag in regex.flags)
    return (f"(?{flags})" if flags else "") + _TOKEN.sub(token, regex.source)


def _class_item(text: str) -> str:
    return {"[": r"\[", r"\s": _SPACES}.get(text) or _escape(text)


def _escape(text: str) -> str:
    letter = text[1]
    if letter == "u" and len(text) > 2:
        return rf"\x{{{text[2:].strip('{}')}}}"
    if letter == "v":
        return r"\x0B"
    if letter in "aehzAEGHKQRVZ":
        raise ConfigError(f"JavaScript reads {text} as a plain {letter}, which is rarely meant")
    return text
