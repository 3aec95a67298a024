"""The TLS settings of HTTP and TCP sinks."""

import ssl

from stream_sds.config.sinks import Tls
from stream_sds.errors import ConfigError


def tls_context(config: Tls) -> ssl.SSLContext:
    files = [config.ca_file]
    try:
        context = ssl.create_default_context(cafile=config.ca_file)
        if config.certificate_file:
            files = [config.certificate_file, config.key_file]
            # Without a password, OpenSSL would ask the terminal for an encrypted key's.
            context.load_cert_chain(config.certificate_file, config.key_file, password="")
    except OSError as error:
        names = " and ".join(filter(None, files))
        raise ConfigError(f"cannot load {names} as unencrypted PEM: {error.strerror}") from None
    return context
