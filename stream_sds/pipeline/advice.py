"""What is valid in a configuration, but probably not what its author wants."""

from collections.abc import Iterator

from stream_sds.config.mask import Method
from stream_sds.config.policies import Processor
from stream_sds.config.root import Config
from stream_sds.scanner.actions.weak_hashes import weak_hash_warnings


def advice(config: Config) -> Iterator[str]:
    for name, policy in config.policies.items():
        for index, processor in enumerate(policy.processors):
            for warning in _weak_hashes(processor):
                yield f"policies.{name}.processors[{index}]: {warning}"
    for name, pipeline in config.pipelines.items():
        has_steps = any(config.policies[policy].processors for policy in pipeline.policies)
        if has_steps and all(route.is_raw for route in pipeline.routes):
            yield (
                f"pipelines.{name}: every route is raw, so records leave as they arrived, "
                "whatever the processors do."
            )


def _weak_hashes(processor: Processor) -> Iterator[str]:
    if processor.scan is not None:
        yield from weak_hash_warnings(processor.scan)
    for entry in processor.mask or ():
        if entry.method == "hash" or (isinstance(entry.method, Method) and entry.method.hash):
            yield (
                f"the mask of {', '.join(entry.field)}: the hash has no key, so anyone who can "
                "guess a value can confirm it. Use `pseudonym` unless the values are random."
            )
