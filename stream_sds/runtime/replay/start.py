"""The first start of a replay fixes its terms and bounds. Every later one must agree."""

from collections.abc import Iterable

import msgspec
import structlog

from stream_sds.config.root import Config
from stream_sds.errors import UserError
from stream_sds.keyring import Keyring
from stream_sds.runtime.cluster import Cluster
from stream_sds.runtime.replay.bounds import Bound, Span, fix_span
from stream_sds.runtime.replay.cutover import positions
from stream_sds.runtime.replay.request import Request
from stream_sds.runtime.replay.state import State, StateLog, Terms
from stream_sds.runtime.replay.target import prepare_target
from stream_sds.runtime.replay.window import Window

_TERM_NAMES = {
    "topic": "source",
    "letters_of": "dead letters",
    "fingerprint": "policy or library rules",
    "secret_fingerprint": "secret",
}

_log = structlog.get_logger()


def join_or_start(
    cluster: Cluster, request: Request, terms: Terms, keyring: Keyring, create_topics: bool
) -> State:
    log = StateLog(cluster, request.config)
    state = log.read().get(request.id)
    if state is None:
        request.check_rules()
        window = plan_window(cluster, request, terms)
        model = max(request.origin_topics(cluster), key=cluster.partition_count, default=None)
        prepare_target(cluster, request.target, model if create_topics else None, window, keyring)
        state = log.start(request.id, terms, window.span, request.old_sink)
    if state.terms != terms:
        raise _other_terms(state, terms)
    _log.info("replay", id=state.id, fingerprint=terms.fingerprint, target=terms.target)
    return state


def plan_window(cluster: Cluster, request: Request, terms: Terms) -> Window:
    """What a replay that started now would read."""
    request.check_target()
    recipe = request.recipe()
    span = fix_span(cluster, request.source_topics(cluster), request.bounds)
    if terms.letters_of is not None and terms.bounds.start == Bound():
        states = StateLog(cluster, request.config).read().values()
        earlier = (state for state in states if _delivery(state.terms) == _delivery(terms))
        span = _after(cluster, request.config, span, earlier)
    return Window(recipe, span)


def _delivery(terms: Terms) -> tuple[object, ...]:
    return terms.letters_of, terms.route, terms.target


def _after(cluster: Cluster, config: Config, span: Span, earlier: Iterable[State]) -> Span:
    """Dead letters stay in their topic, so those that were replayed before must be passed over."""
    starts = dict(span.starts)
    for state in earlier:
        if state.span.since_ms is None and state.span.until_ms is None:
            for partition, offset in positions(cluster, config, state).items():
                if state.span.starts[partition] <= starts.get(partition, -1) < offset:
                    starts[partition] = min(offset, span.ends[partition])
    return msgspec.structs.replace(span, starts=starts)


def _other_terms(state: State, terms: Terms) -> UserError:
    def shown(value: object) -> str:
        return msgspec.json.encode(value).decode()

    lines = [
        f"  {_TERM_NAMES.get(name, name)}: was {shown(was)}, is now {shown(getattr(terms, name))}\n"
        for name, was in msgspec.structs.asdict(state.terms).items()
        if was != getattr(terms, name)
    ]
    return UserError(
        f"The replay {state.id} was started on other terms:\n{''.join(lines)}"
        "Repeat its first command to resume it, or choose another --id."
    )
