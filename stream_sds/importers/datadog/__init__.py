"""Datadog's Observability Pipelines and hosted scanner, from Terraform or the API's JSON."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from stream_sds.errors import ConfigError
from stream_sds.importers.datadog import terraform
from stream_sds.importers.datadog.hcl import Block, parse_hcl
from stream_sds.importers.datadog.hosted import translate_groups, translate_included
from stream_sds.importers.datadog.pipelines import translate_pipeline
from stream_sds.importers.translation import Translation, read_source

_HOSTED_BLOCKS = ("filter", "included_keyword_configuration", "suppressions", "text_replacement")


def import_datadog(files: Sequence[Path], translation: Translation) -> None:
    terraform_files = []
    for file in files:
        with translation.item(str(file), in_notes=False):
            text = read_source(file)
            if text.lstrip().startswith(("{", "[")):
                _translate_json(_decode(text), translation)
            else:
                terraform_files.append(parse_hcl(text))
    _translate_terraform(terraform_files, translation)
    if len(translation.policies) > 1:
        translation.note(f"List the policies in this order: {', '.join(translation.policies)}.")


def _decode(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        raise ConfigError(str(error)) from None


def _translate_json(data: object, translation: Translation) -> None:
    """Takes a whole request or response, or any part of one down to a single processor."""
    match data:
        case list():
            for each in data:
                _translate_json(each, translation)
        case {"included": included}:
            translate_included(included, translation)
        case {"data": inner} | {"attributes": inner} | {"config": inner}:
            _translate_json(inner, translation)
        case {"id": _, "processors": _} | {"type": "sensitive_data_scanner"}:
            translate_pipeline({"processors": [data]}, translation)
        case dict() if "processor_groups" in data or "processors" in data:
            translate_pipeline(data, translation)
        case _:
            raise ConfigError("this JSON holds no pipeline, processor or scanning group.")


def _translate_terraform(files: list[Block], translation: Translation) -> None:
    module = terraform.Module(files, translation)
    module.refuse_modules()
    for address, pipeline in module.resources(terraform.PIPELINE):
        with translation.item(address, in_notes=False):
            translate_pipeline(terraform.api_config(pipeline, translation), translation)
    with translation.item("the scanning groups", in_notes=False):
        groups, rules = (
            {address: terraform.unwrapped(each, *_HOSTED_BLOCKS) for address, each in resources}
            for resources in map(module.resources, (terraform.GROUP, terraform.RULE))
        )
        translate_groups(groups, rules, translation)
