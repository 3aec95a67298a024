"""What the monitor's page and the preview editor share: the server, its guards and the style."""

from stream_sds.web.address import TOKEN_VARIABLE, Address
from stream_sds.web.server import create_app, json_response, serving

__all__ = ["TOKEN_VARIABLE", "Address", "create_app", "json_response", "serving"]
