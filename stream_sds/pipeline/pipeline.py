"""One pipeline, compiled. `run`, `replay`, `scan`, `preview` and `check` all go through it."""

import gc
from collections.abc import Callable, Collection
from functools import partial
from typing import Self

import msgspec
from msgspec.structs import replace

from stream_sds.config.formats import FormatConfig
from stream_sds.config.monitor import Monitor
from stream_sds.config.policies import Policy, Processor
from stream_sds.config.root import Config
from stream_sds.config.scan import DEFAULT_SCAN
from stream_sds.config.sinks import Sink
from stream_sds.document import Batch, Records, Syntax
from stream_sds.document.formats import Codec, build_codec
from stream_sds.errors import ConfigError, located
from stream_sds.keyring import Keyring
from stream_sds.pipeline.fingerprint import pipeline_fingerprint, policy_fingerprint
from stream_sds.pipeline.loops import refuse_loops
from stream_sds.pipeline.named_rules import with_only_rules
from stream_sds.pipeline.outcome import Outcome
from stream_sds.pipeline.plans import plan_pipeline, plan_policy, route_index
from stream_sds.pipeline.routing import Plan, Routing
from stream_sds.pipeline.screen import screen_contents, screen_sizes
from stream_sds.pipeline.sightings import Summariser
from stream_sds.processors.step import StepContext, in_order
from stream_sds.query import Condition, Queries

DEFAULT_CONFIG = Config(policies={"default": Policy(processors=(Processor(scan=DEFAULT_SCAN),))})


class _WatchedQueries(Queries):
    """Notes a use of `_exists_`, which only the format can say is a mistake."""

    uses_exists = False

    def compile(self, text: str) -> Condition:
        condition = super().compile(text)
        self.uses_exists |= condition.uses_exists
        return condition


class Pipeline(msgspec.Struct, frozen=True):
    """Make one with `build` or `for_policy`. It is not safe to share between threads."""

    sinks: list[Sink]
    _plan: Plan
    _fingerprint: Callable[[], str]
    _uses_exists: bool
    _codec: Codec | None = None
    _syntax: Syntax = "auto"
    _summariser: Summariser | None = None

    @classmethod
    def build(
        cls,
        config: Config,
        name: str,
        keyring: Keyring | None,
        route: int | str | None = None,
        rules: Collection[str] | None = None,
        is_trial: bool = False,
    ) -> Self:
        """With `route`, sink 0 gets that route's records and all others are discarded.

        With `rules`, sink 0 gets every record, and only those scan rules are applied.
        """
        with located(file=config.file):
            name = config.pipeline(name)
        refuse_loops(config, name)
        with located("pipelines", name, file=config.file):
            only = None if route is None else route_index(config.pipelines[name], route)
            if rules is not None:
                config, only = with_only_rules(config, name, only, rules), 0
        section, queries = config.pipelines[name], _WatchedQueries()
        plan = plan_pipeline(config, name, StepContext(queries, keyring, is_trial), only)
        sinks = section.sinks if only is None else [section.routes[only].sink]
        fingerprint = partial(pipeline_fingerprint, config, name, only)
        with located("pipelines", name, "source", "format", file=config.file):
            pipeline = cls(sinks, plan, fingerprint, queries.uses_exists)
            return pipeline.with_format(section.source.format)

    @classmethod
    def for_policy(
        cls,
        config: Config | None,
        policy: str | None,
        keyring: Keyring | None,
        format: FormatConfig = "auto",
        is_trial: bool = False,
    ) -> Self:
        """One policy and one sink. Without a configuration, a scan by the default rules."""
        config, queries = config or DEFAULT_CONFIG, _WatchedQueries()
        with located(file=config.file):
            name = config.policy(policy)
        plan = plan_policy(config, name, StepContext(queries, keyring, is_trial))
        fingerprint = partial(policy_fingerprint, config, name)
        pipeline = cls([Sink(topic="output")], plan, fingerprint, queries.uses_exists)
        return pipeline.with_format(format)

    @property
    def filter_sink(self) -> int | None:
        """Its index in `sinks`."""
        return self._plan.filter_target.sink if self._plan.filter_target else None

    @property
    def fingerprint(self) -> str:
        """Changes whenever the policies, the routes or the library rules in use do."""
        return self._fingerprint()

    def with_format(self, format: FormatConfig) -> Self:
        """The same steps for records of another format."""
        codec = build_codec(format)
        if codec is not None and codec.has_fixed_fields and self._uses_exists:
            raise ConfigError(
                "every record of this format has the same fields, so `_exists_` and `_missing_` "
                "cannot tell them apart. Test the field's value instead."
            )
        syntax: Syntax = "json" if format == "json" else "text" if format == "text" else "auto"
        return replace(self, _codec=codec, _syntax=syntax)

    def unfiltered(self) -> Self:
        """The same processors, with no drop rules or sampling before them."""
        steps = replace(self._plan.steps, filter=in_order([]))
        return replace(self, _plan=replace(self._plan, steps=steps))

    def summarising(self, monitor: Monitor) -> Self:
        """The same steps, with their findings summed in each outcome if the monitor wants them."""
        summariser = Summariser(monitor.service_fields) if monitor.findings else None
        return replace(self, _summariser=summariser)

    def process(self, records: Records, findings: bool = False) -> Outcome:
        """Raises only UnavailableError, after which the same records can be tried again."""
        # A batch makes many objects that die together. Collecting among them costs up to a third.
        if not gc.isenabled():
            return self._process(records, findings)
        gc.disable()
        try:
            return self._process(records, findings)
        finally:
            gc.enable()

    def _process(self, records: Records, findings: bool) -> Outcome:
        batch = Batch(records, self._syntax)
        if findings or self._summariser:
            batch.findings = {}
        screen_sizes(batch)
        encode = self._codec.decode(batch) if self._codec else None
        screen_contents(batch)
        outcome = Routing(self._plan, batch, encode).run()
        if self._summariser:
            outcome.sightings = self._summariser.summarise(batch)
            outcome.findings = batch.findings if findings else None
        return outcome
