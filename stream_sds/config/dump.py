"""Writes a configuration as YAML that the loader reads back as the same values."""

import re

import yaml

from stream_sds.config.yaml_tree import Scalar


def dump_config(config: object, is_compact: bool = False) -> str:
    """A `str` stands for that very text. A `Scalar` keeps its `${VARIABLES}`."""
    return yaml.dump(
        config,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None if is_compact else False,
        width=2**16,
    )


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_text(self, text: str) -> yaml.ScalarNode:
        # Unlike YAML 1.1, the loader reads `1e3` as a number and refuses bare curly quotes.
        style = "'" if re.match(r"[-0-9]", text) or not text.isascii() else None
        escaped = re.sub(r"(?<!\\)\$\{", "$${", text)
        return self.represent_scalar("tag:yaml.org,2002:str", escaped, style)

    def represent_written(self, scalar: Scalar) -> yaml.ScalarNode:
        tag = self.resolve(yaml.ScalarNode, scalar.text, (not scalar.is_quoted, True))
        return self.represent_scalar(tag, scalar.text, "'" if scalar.is_quoted else None)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(Scalar, _Dumper.represent_written)
