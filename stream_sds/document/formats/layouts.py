"""Log lines with a fixed layout: Apache and Nginx access lines, and syslog."""

import re

from stream_sds.document.escapes import Splice
from stream_sds.document.formats.members import Changes, json_object

_COMMON_OR_COMBINED = rb"""
    (?: (?P<virtual_host>[^\s:]++:[0-9]++) [ ] (?=\S++[ ]\S++[ ]\S++[ ]\[) )?
    (?P<client>\S++) [ ] (?P<ident>\S++) [ ] (?P<user>\S{1,256}+(?:[ ][^\s\[]\S*+){0,4}+)
    [ ] \[ (?P<time>[^\]]*+) \]
    [ ] " (?: (?P<method>[A-Z]++) [ ] )?+ (?P<path>(?:[^"\\ ]++|\\.|[ ](?!HTTP/[0-9.]++"))*+)
          (?: [ ] (?P<protocol>HTTP/[0-9.]++) )? "
    [ ] (?P<status>\S++) [ ] (?P<bytes>\S++)
    (?: [ ] "(?P<referrer>(?:[^"\\]++|\\.)*+)" [ ] "(?P<user_agent>(?:[^"\\]++|\\.)*+)" )?
    (?: [ ] (?P<extra>.*+) )? [\r\n]*+
"""
_RFC_5424 = rb"""
    <(?P<priority>[0-9]{1,3})> [1-9] [ ] (?P<time>\S++) [ ] (?P<host>\S++)
    [ ] (?P<app>\S++) [ ] (?P<pid>\S++) [ ] (?P<message_id>\S++)
    [ ] (?P<structured_data> - | (?:\[(?:[^\]"]++|"(?:[^"\\]++|\\.)*+")*+\])++ )
    (?: [ ] (?:\xef\xbb\xbf)? (?P<message>.*+) )? [\r\n]*+
"""
_RFC_3164 = rb"""
    (?: <(?P<priority>[0-9]{1,3})> )?
    (?P<time> [A-Z][a-z]{2}[ ]{1,2}[0-9]{1,2}[ ][0-9:.]{8,15}+ | [0-9-]{10}T[0-9:.+Z-]{8,24}+ )
    [ ] (?P<host>\S++) [ ]
    (?: (?P<app>[^\s:\[]++) (?: \[(?P<pid>[^\s\]]++)\] )? : [ ] )?
    (?P<message>.*+)
"""

_FACILITIES = (
    b"kern user mail daemon auth syslog lpr news uucp cron authpriv ftp ntp audit alert clock "
    b"local0 local1 local2 local3 local4 local5 local6 local7"
)
_SEVERITIES = b"emerg alert crit err warning notice info debug"
_PRIORITIES = {
    b"%d" % (8 * major + minor): (facility, severity)
    for major, facility in enumerate(_FACILITIES.split())
    for minor, severity in enumerate(_SEVERITIES.split())
}

_QUOTED = frozenset({"path", "referrer", "user_agent"})
_SPACED = _QUOTED | {"time", "extra", "structured_data", "message"}
_BARE_QUOTE = re.compile(rb'(\\.)|(["\\])', re.DOTALL)


class AccessLogParser:
    """The common and combined formats. Fields are as the server wrote them, escapes included."""

    def __init__(self) -> None:
        self._layout = re.compile(_COMMON_OR_COMBINED, re.VERBOSE | re.DOTALL)
        self.names = tuple(name.encode() for name in self._layout.groupindex)

    def read(self, line: bytes) -> bytes | None:
        found = self._layout.fullmatch(line)
        return json_object(self.names, found.groups(b"")) if found else None

    def write(self, line: bytes, changes: Changes) -> list[Splice]:
        return _splices(self._layout.fullmatch(line), self.names, changes)

    def has_free_text(self, line: bytes) -> bool:
        return False


class SyslogParser:
    """RFC 5424, RFC 3164, and the files that rsyslog writes, which have no priority."""

    def __init__(self) -> None:
        self._current = re.compile(_RFC_5424, re.VERBOSE | re.DOTALL)
        self._traditional = re.compile(_RFC_3164, re.VERBOSE | re.DOTALL)
        written = (name.encode() for name in self._current.groupindex)
        self.names = (*written, b"facility", b"severity")

    def read(self, line: bytes) -> bytes | None:
        found = self._match(line)
        if not found:
            return None
        texts = found.groups(b"")
        if found.re is self._traditional:
            texts = (*texts[:-1], b"", b"", texts[-1])
        return json_object(self.names, texts + _PRIORITIES.get(texts[0], (b"", b"")))

    def write(self, line: bytes, changes: Changes) -> list[Splice]:
        return _splices(self._match(line), self.names, changes)

    def has_free_text(self, line: bytes) -> bool:
        # Only a process id proves a tag: in `password: x`, a label stands where the tag would.
        found = self._match(line)
        return bool(found and found["pid"] is None)

    def _match(self, line: bytes) -> re.Match[bytes] | None:
        return self._current.fullmatch(line) or self._traditional.fullmatch(line)


def _splices(
    found: re.Match[bytes] | None, names: tuple[bytes, ...], changes: Changes
) -> list[Splice]:
    splices = []
    for index, member in changes.items():
        name = names[index].decode()
        if found and name in found.re.groupindex and found[name] is not None:
            splices.append((*found.span(name), _fit(name, member.text if member else b"")))
    return sorted(splices)


def _fit(name: str, text: bytes) -> bytes:
    """Text that leaves the line readable when it stands in the field `name`."""
    if name in _QUOTED:
        text = _BARE_QUOTE.sub(lambda found: found[1] or b"\\" + found[2], text)
    return (text if name in _SPACED else b"_".join(text.split())) or b"-"
