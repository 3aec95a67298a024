"""Says why a match counts. Only a trial asks, so the work is done again here, after the fact."""

from collections.abc import Iterator
from functools import lru_cache

from stream_sds.document import Evidence
from stream_sds.patterns import Match as RegexMatch
from stream_sds.patterns import compile_pattern, matchable
from stream_sds.rules.rule import WHOLE_VALUE
from stream_sds.scanner.match import Match
from stream_sds.scanner.matcher import Matcher
from stream_sds.scanner.place import Place

# Enough for the label before a match.
_LEAD_BYTES = 256
_QUOTED_BYTES = 40

_pattern = lru_cache(256)(compile_pattern)


def explain(place: Place, text: bytes, matches: list[Match]) -> Iterator[Evidence]:
    subject, path = matchable(text), place.path()
    resumed_at: dict[Matcher, int] = {}
    for match in matches:
        is_encoded = text[match.start : match.end] != match.text
        found = (
            None if is_encoded else _find_again(subject, match, resumed_at.get(match.matcher, 0))
        )
        resumed_at[match.matcher] = match.end
        reasons = list(_reasons(place, subject, match, found))
        if is_encoded:
            reasons.append(f"was found by decoding it to {_quoted(match.text)}")
        groups = _groups(match, found) if found and match.matcher.is_custom else ()
        yield Evidence(path, text, "; ".join(reasons), groups)


def _find_again(subject: bytes, match: Match, earliest: int) -> RegexMatch | None:
    """The regex's own match, which begins earlier when a group narrowed it."""
    regex = _pattern(match.matcher.form.pattern).regex
    if not match.matcher.compiled.narrowing:
        return regex.match(subject, match.start)
    position = max(earliest, match.start - _LEAD_BYTES)
    while (found := regex.search(subject, position)) and found.end() < match.end:
        position = found.end()
    return found if found and found.start() <= match.start else None


def _reasons(place: Place, subject: bytes, match: Match, found: RegexMatch | None) -> Iterator[str]:
    matcher = match.matcher
    form = matcher.form
    if matcher.is_custom:
        yield f"matches {form.pattern}"
    elif found and (lead := subject[found.start() : match.start].strip()):
        yield f"follows {_quoted(lead[-_QUOTED_BYTES:])}"
    elif form.pattern != WHOLE_VALUE and not form.fields:
        yield "matches its pattern"
    if form.validator:
        yield f"passes the {form.validator} check"
    if matcher.fields is not None:
        names = list(filter(matcher.fields.is_in, place.names()[1]))
        yield f'is in a field named "{names[-1]}"' if names else "is in a field with such a name"
    if matcher.keywords is not None:
        reach = max(0, match.start - 4 * form.proximity)
        if matcher.keywords.are_in_path(place.names()[form.loose_keywords]):
            yield "has a keyword in its field's name"
        elif words := list(matcher.keywords.regex.finditer(subject, reach, match.start + 1)):
            word = subject[words[-1].start() : min(words[-1].end(), match.start)]
            yield f"follows the keyword {_quoted(word.strip(b'_'))}"
        else:
            yield "follows a keyword"


def _groups(match: Match, found: RegexMatch) -> tuple[tuple[str, int, int], ...]:
    pattern = _pattern(match.matcher.form.pattern)
    names = {number: name for name, number in pattern.group_numbers.items()}
    return tuple(
        (names.get(number, f"g{number}"), *found.span(number))
        for number in range(1, pattern.group_count + 1)
        if found.start(number) >= 0
    )


def _quoted(text: bytes) -> str:
    shown = text[:_QUOTED_BYTES].decode(errors="replace")
    return f'"{shown}{"…" * (len(text) > _QUOTED_BYTES)}"'
