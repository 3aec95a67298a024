"""From `on_match` to an Action."""

from collections.abc import Callable, Mapping
from functools import partial

import msgspec

from stream_sds.config.actions import ActionConfig, OnMatch
from stream_sds.errors import ConfigError, located
from stream_sds.keyring import Keyring, require_keyring
from stream_sds.scanner.actions.base import Action, Effect
from stream_sds.scanner.actions.digests import hasher, truncate
from stream_sds.scanner.actions.encryption import encrypt
from stream_sds.scanner.actions.fake import faker
from stream_sds.scanner.actions.masking import partial_masker
from stream_sds.scanner.actions.template.build import build_template
from stream_sds.scanner.markers import redaction_marker


def spell_out(config: ActionConfig) -> OnMatch:
    """`hash` is short for `{hash: {}}`."""
    if isinstance(config, OnMatch):
        return config
    if config == "template":
        raise ConfigError("a template needs its text, as in {template: '{g1}{md5(g2)}'}.")
    if config not in OnMatch.__struct_fields__:
        names = ", ".join(OnMatch.__struct_fields__)
        raise ConfigError(f"there is no action {config!r}. Choose from: {names}.")
    return msgspec.convert({config: {}}, OnMatch)


def build_action(
    config: ActionConfig,
    rule_id: str,
    keyring: Keyring | None,
    group_numbers: Mapping[str, int] = {},
    group_count: int = 0,
) -> Action:
    """`group_numbers` and `group_count` describe the pattern whose groups a template may use."""
    chosen = spell_out(config)
    marker = redaction_marker(rule_id)
    if chosen.redact is not None:
        replace = chosen.redact.replace
        return _constant("replace", marker if replace is None else replace.encode())
    if chosen.remove is not None:
        return _constant("remove", marker)
    if chosen.drop is not None:
        return _constant("drop", marker)
    if chosen.detect is not None:
        return Action("detect", lambda text, _: text, hides_all=False)
    if chosen.partial_redact is not None:
        with located("partial_redact"):
            mask = partial_masker(chosen.partial_redact)
        return Action("replace", lambda text, _: mask(text), hides_all=False)
    if chosen.hash is not None:
        digest, length = hasher(chosen.hash.algorithm), chosen.hash.length
        return Action("replace", lambda text, _: truncate(digest(text), length))
    if chosen.template is not None:
        with located("template"):
            return build_template(chosen.template, keyring, group_numbers, group_count)
    hide = _keyed(chosen, keyring)
    return Action("replace", lambda text, _: hide(text))


def _keyed(chosen: OnMatch, keyring: Keyring | None) -> Callable[[bytes], bytes]:
    if chosen.pseudonym is not None:
        return require_keyring(keyring, "`pseudonym`").pseudonym
    if chosen.encrypt is not None:
        return partial(encrypt, require_keyring(keyring, "`encrypt`"))
    return faker(require_keyring(keyring, "`fake`"))


def _constant(effect: Effect, replacement: bytes) -> Action:
    return Action(effect, lambda _text, _surroundings: replacement)
