"""The Kafka properties that do not stand in the configuration as librdkafka takes them."""

from functools import partial
from pathlib import Path
from typing import Any

from stream_sds.config.service import Service
from stream_sds.errors import ConfigError, UserError, located

FILE_SUFFIX = ".file"
"""`sasl.password.file` names a file that holds `sasl.password`."""


def user_properties(service: Service) -> dict[str, Any]:
    """Files are read for each new client, which so picks up a changed password."""
    properties: dict[str, Any] = {}
    if service.msk_iam:
        properties = {
            "security.protocol": "SASL_SSL",
            "sasl.mechanism": "OAUTHBEARER",
            "oauth_cb": partial(_msk_token, service.msk_iam.region),
        }
    for name, value in service.kafka.items():
        with located("kafka", name):
            is_file = name.endswith(FILE_SUFFIX)
            properties[name.removesuffix(FILE_SUFFIX)] = _read(str(value)) if is_file else value
    return properties


def _read(file: str) -> str:
    # No message names the file, in case the password itself was written in its place.
    try:
        return Path(file).read_text(encoding="utf-8-sig").rstrip("\n")
    except OSError as error:
        raise ConfigError(f"cannot read this file: {error.strerror}.") from None
    except ValueError:
        raise ConfigError("this file is not UTF-8 text.") from None


def _msk_token(region: str, _oauth_config: str) -> tuple[str, float]:
    """A signed token, and when it expires in epoch seconds."""
    try:
        from aws_msk_iam_sasl_signer.MSKAuthTokenProvider import generate_auth_token
    except ImportError:
        raise UserError("msk_iam needs an extra: pip install 'stream-sds[msk]'") from None
    try:
        token, expires_at_ms = generate_auth_token(region)
    except Exception as error:
        raise UserError(
            f"msk_iam found no usable AWS credentials ({type(error).__name__}). Give the process "
            "a role, or set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
        ) from None
    return token, expires_at_ms / 1000
