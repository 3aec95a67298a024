"""`on_match`: what happens to a match."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple

from stream_sds.config.base import Section
from stream_sds.errors import ConfigError

Count = Annotated[int, Meta(ge=0)]
HashAlgorithm = Literal[
    "farmhash",
    "crc32",
    "md5",
    "sha1",
    "sha2",
    "sha224",
    "sha256",
    "sha384",
    "sha512",
    "sha3",
    "sha3_224",
    "sha3_256",
    "sha3_384",
    "sha3_512",
]


class NoOptions(Section, frozen=True):
    pass


class Redact(Section, frozen=True):
    replace: str | None = None
    """Literal text. The default is a marker that names the rule."""


class PartialRedact(Section, frozen=True):
    """Say what to mask (`characters`, `direction`) or what to keep (`keep_first`, `keep_last`)."""

    characters: Annotated[int, Meta(ge=1)] | None = None
    direction: Literal["first", "last"] | None = None
    keep_first: Count = 0
    keep_last: Count = 0
    mask_character: Annotated[str, Meta(min_length=1, max_length=1)] = "*"
    digits_only: bool = False
    """Count and mask digits alone, so that separators stay."""
    mask_pattern: str | None = None
    """Count and mask only the characters that this regex matches."""

    def __post_init__(self) -> None:
        if (self.characters is None) != (self.direction is None):
            raise ConfigError("`characters` and `direction` (first or last) go together.")
        if self.characters and (self.keep_first or self.keep_last):
            raise ConfigError("give `characters` to mask or `keep_first`/`keep_last`, not both.")
        if self.digits_only and self.mask_pattern is not None:
            raise ConfigError("give `digits_only` or `mask_pattern`, not both.")


class Hash(Section, frozen=True):
    algorithm: HashAlgorithm = "farmhash"
    length: int = 0
    """Keep this many hex digits from the left, or from the right if negative; 0 keeps all."""


class OnMatch(Section, frozen=True):
    """Exactly one action."""

    redact: Redact | None = None
    partial_redact: PartialRedact | None = None
    hash: Hash | None = None
    template: str | None = None
    pseudonym: NoOptions | None = None
    fake: NoOptions | None = None
    encrypt: NoOptions | None = None
    detect: NoOptions | None = None
    remove: NoOptions | None = None
    drop: NoOptions | None = None

    def __post_init__(self) -> None:
        if sum(options is not None for options in astuple(self)) != 1:
            raise ConfigError(
                "name exactly one action, as in `hash` or `{hash: {algorithm: md5}}`."
            )


ActionConfig = OnMatch | str
"""An action with its options, or the bare name of one that needs none."""
