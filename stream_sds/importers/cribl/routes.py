"""A Cribl routing table as one pipeline of ours."""

import re

import msgspec

from stream_sds.errors import ConfigError
from stream_sds.importers.conditions import ALWAYS, all_of, negated
from stream_sds.importers.cribl.filters import translate_filter
from stream_sds.importers.translation import Data, Translation, compact

PASS_THROUGH = "passthru"
_DEFAULT_OUTPUT = "default"
_NO_OUTPUT = "devnull"


class _Route(msgspec.Struct, rename="camel"):
    name: str = ""
    filter: str | bool | None = None
    pipeline: str = PASS_THROUGH
    output: str | None = None
    final: bool = True
    disabled: bool | None = None
    clones: list[Data] | None = None
    enable_output_expression: bool | None = None


class RoutingTable:
    def __init__(
        self, policies: dict[str, str | None], raw_field: str | None, translation: Translation
    ) -> None:
        """`policies` has each Cribl pipeline's policy, or None for one that does nothing."""
        self._policies = policies
        self._raw_field = raw_field
        self._translation = translation
        self._routes: list[Data] = []
        self._discarded: list[Data] = []
        self._is_complete = False

    def translate(self, routes: list[Data], topic: str) -> Data:
        for number, each in enumerate(routes, 1):
            with self._translation.item(f'route "{each.get("name", number)}"'):
                route = msgspec.convert(each, _Route)
                if self._is_complete:
                    self._translation.note("left out, since no event reaches it.")
                elif not self._translation.leaves_out(route.name, not route.disabled):
                    self._add(route)
        if not self._is_complete:
            with self._translation.item("events that no route takes"):
                self._add(_Route())
        policies = []
        if self._discarded:
            drops = {"filter": {"drop": self._discarded}}
            policies.append(self._translation.add_policy(_NO_OUTPUT, drops))
        return compact(source={"topics": [topic]}, policies=policies, routes=self._routes)

    def _add(self, route: _Route) -> None:
        if route.enable_output_expression:
            raise ConfigError("an output expression has no translation. Write a route per output.")
        when = translate_filter(route.filter, self._raw_field).condition
        if route.output == _NO_OUTPUT:
            if route.final:
                self._discard(when)
            return
        topic = re.sub(r"[^\w.-]", "_", route.output or _DEFAULT_OUTPUT, flags=re.ASCII)
        steps = self._steps(route.pipeline, topic)
        clones = [{}] if route.final else route.clones or [{}]
        for number, fields in enumerate(clones, 1):
            if fields and "raw" in steps:
                raise ConfigError("fields cannot be added to events that no Mask covers.")
            name = route.name if len(clones) == 1 else f"{route.name} {number}"
            self._routes.append(
                compact(name=name or None, when=when, **steps, add_fields=fields)
                | {"sink": {"topic": topic}}
                | ({} if route.final else {"final": False})
            )
        self._is_complete = route.final and when == ALWAYS

    def _steps(self, pipeline: str, topic: str) -> Data:
        if pipeline not in self._policies:
            raise ConfigError(f'its pipeline "{pipeline}" is not in these files. Add its file.')
        policy = self._policies[pipeline]
        if policy is None:
            self._translation.note(f'sent to the topic "{topic}" unscrubbed, as in Cribl.')
            return {"raw": True}
        steps = self._translation.policies[policy].get("processors", [])
        if not any("scan" in step for step in steps):
            raise ConfigError(
                f'its pipeline "{pipeline}" masks nothing, and here a route is either scrubbed or '
                "wholly untouched. Add a Mask function."
            )
        return {"policies": [policy]}

    def _discard(self, when: str) -> None:
        """A filter runs before all routes, so it must spare what the routes above take."""
        if any("final" in route for route in self._routes):
            raise ConfigError(f"{_NO_OUTPUT} after a route that is not final has no translation.")
        spared = (negated(route["when"]) for route in self._routes)
        self._discarded.append({"when": all_of(when, *spared), "discard": True})
        if when == ALWAYS:  # every pipeline needs a catch-all, though nothing is left for it
            self._is_complete = True
            if self._routes:
                del self._routes[-1]["when"]
