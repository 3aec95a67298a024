"""Applies a configuration's `keywords` to library rules. Their labels count as keywords too."""

from msgspec.structs import replace

from stream_sds.config.scan import Keywords
from stream_sds.errors import ConfigError
from stream_sds.rules.entry import Entry, WrittenForm

_WORD_LISTS = ("keywords", "labels", "fields")


def recommended_keywords(entry: Entry) -> list[str]:
    words = (word for form in entry.forms for key in _WORD_LISTS for word in getattr(form, key))
    return list(dict.fromkeys(map(_plain, words)))


def with_keywords(entries: list[Entry], keywords: Keywords) -> dict[str, list[WrittenForm]]:
    """The forms of each rule, by id."""
    if keywords == Keywords():
        return {entry.id: list(entry.forms) for entry in entries}
    if not all(map(_plain, keywords.include)):
        raise ConfigError("a keyword is empty")
    recommended = {word for entry in entries for word in recommended_keywords(entry)}
    for word in keywords.remove:
        if _plain(word) not in recommended:
            raise ConfigError(
                f'"{word}" is not a recommended keyword here. `stream-sds rules show` lists them.'
            )
    # Adding to the recommended keywords must never make a rule find less.
    required = not (keywords.recommended and recommended)
    return {
        entry.id: [form for old in entry.forms if (form := _changed(old, keywords, required))]
        for entry in entries
    }


def _changed(form: WrittenForm, keywords: Keywords, required: bool) -> WrittenForm | None:
    """None when no keyword is left, since the form would then match far more than before."""
    form = replace(
        form,
        excluded_keywords=(*form.excluded_keywords, *keywords.exclude),
        proximity=keywords.proximity or form.proximity,
    )
    key = next((key for key in _WORD_LISTS if getattr(form, key)), None)
    if key is None:
        return replace(form, keywords=keywords.include, loose_keywords=True) if required else form
    # With `fields` too, the keywords are part of the name that the value is known by.
    if not keywords.recommended and (keywords.include or (key == "keywords" and not form.fields)):
        return replace(form, **{key: keywords.include})
    removed = set(map(_plain, keywords.remove))
    words = [word for word in getattr(form, key) if _plain(word) not in removed]
    words += keywords.include
    return replace(form, **{key: tuple(words)}) if words else None


def _plain(word: str) -> str:
    return word.lstrip("^*").strip().lower()
