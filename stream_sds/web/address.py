"""Where a page listens, and the token that it needs anywhere but on loopback."""

import ipaddress
import os
from dataclasses import dataclass, field

from stream_sds.errors import UserError

TOKEN_VARIABLE = "STREAM_SDS_WEB_TOKEN"
MIN_TOKEN_CHARACTERS = 16


def is_loopback(host: str) -> bool:
    """Judged by its spelling alone, since whoever owns a name decides what it resolves to."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Address:
    host: str = "127.0.0.1"
    port: int = 0  # 0 takes any free port
    token: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.token is None and not is_loopback(self.host):
            raise UserError(
                f"Other machines could reach a page on {self.host or 'every address'}, so it "
                f"needs a token. Set one with: export {TOKEN_VARIABLE}=$(openssl rand -hex 24)"
            )
        if self.token is not None and len(self.token) < MIN_TOKEN_CHARACTERS:
            raise UserError(f"{TOKEN_VARIABLE} needs {MIN_TOKEN_CHARACTERS} characters or more.")

    @classmethod
    def from_environment(cls, host: str, port: int) -> "Address":
        return cls(host, port, os.environ.get(TOKEN_VARIABLE, "").strip() or None)
