"""Cribl Stream's pipelines and routes, from an export, the API or its own files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from stream_sds.config.scalars import read_untyped
from stream_sds.config.yaml_tree import Scalar, Tree, read_tree
from stream_sds.errors import ConfigError
from stream_sds.importers.cribl.pipelines import translate_pipeline
from stream_sds.importers.cribl.routes import PASS_THROUGH, RoutingTable
from stream_sds.importers.translation import Data, Translation, read_source


def import_cribl(
    files: Sequence[Path], raw_field: str | None, topic: str, translation: Translation
) -> None:
    policies: dict[str, str | None] = {PASS_THROUGH: None}
    tables: list[tuple[str, list[Data]]] = []
    for file in files:
        with translation.item(str(file), in_notes=False):
            # Cribl stores a pipeline as pipelines/NAME/conf.yml.
            name = file.resolve().parent.name if file.stem == "conf" else file.stem
            data = _plain(read_tree(read_source(file).encode()))
            for item_name, item in _items(data, name):
                if "routes" in item:
                    tables.append((item_name, item["routes"]))
                    continue
                with translation.item(f'pipeline "{item_name}"'):
                    if policies.get(item_name):
                        raise ConfigError("another pipeline has the same name.")
                    policies[item_name] = None
                    if policy := translate_pipeline(item, raw_field, translation):
                        policies[item_name] = translation.add_policy(item_name, policy)
    for name, routes in tables:
        with translation.item(f'routes "{name}"', in_notes=False):
            if translation.pipelines:
                raise ConfigError("import one routing table at a time.")
            table = RoutingTable(policies, raw_field, translation)
            translation.pipelines[name] = table.translate(routes, topic)


def _plain(tree: Tree) -> object:
    if isinstance(tree, list):
        return list(map(_plain, tree))
    if isinstance(tree, dict):
        return {key: _plain(value) for key, value in tree.items() if value != Scalar("")}
    value = read_untyped(tree)
    return value if isinstance(value, str | int | None) else float(tree.text)


def _items(data: object, name: str) -> Iterator[tuple[str, Data]]:
    """Each pipeline and routing table, out of whatever wraps it, with its name."""
    if _are_functions([data]):
        data = [data]
    elif isinstance(data, dict):
        name = str(data.get("id", name))
    match data:
        case [*entries] | {"items": [*entries]} if _are_functions(entries):
            yield name, {"functions": entries}
        case [*entries] | {"items": [*entries]}:
            for entry in entries:
                yield from _items(entry, name)
        case {"pipelines": pipelines, **rest}:
            named = pipelines.items() if isinstance(pipelines, dict) else [(name, pipelines)]
            for own_name, pipeline in named:
                yield from _items(pipeline, own_name)
            if "routes" in rest:
                yield from _items(rest, name)
        case {"routes": [*routes]} if all(isinstance(route, dict) for route in routes):
            yield name, {"routes": routes}
        case dict() if "functions" in data and "routes" not in data:
            yield name, data
        case {"conf": inner} | {"routes": dict(inner)}:
            yield from _items(inner, name)
        case _:
            raise ConfigError("it holds neither a pipeline's `functions` nor `routes`.")


def _are_functions(entries: list[object]) -> bool:
    """A function has an id and a `conf`, as a wrapped pipeline does, but no functions in it."""
    return all(
        isinstance(entry, dict)
        and "id" in entry
        and not {"functions", "routes", "pipelines"} & entry.keys()
        and not (isinstance(conf := entry.get("conf"), dict) and "functions" in conf)
        for entry in entries
    )
