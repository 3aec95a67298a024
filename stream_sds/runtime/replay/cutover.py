"""The live service takes over a topic that a replay has written.

The live group's offsets serve all its sinks, so they never move. The replay must have come at
least as far, and the service leaves out of that one topic what the replay has already written.
"""

import time
from collections.abc import Container

import structlog

from stream_sds.config.root import Config
from stream_sds.errors import UserError
from stream_sds.runtime.cluster import Cluster, Offsets, offsets_of
from stream_sds.runtime.replay.bounds import Span, partitions_of
from stream_sds.runtime.replay.groups import offsets_at_rest
from stream_sds.runtime.replay.outputs import Written
from stream_sds.runtime.replay.state import (
    State,
    StateLog,
    TakenOver,
    furthest,
    replay_group,
    stored,
)

# Long enough for the session and the transaction of a killed instance to time out.
_REST_TIMEOUT_S = 25

_log = structlog.get_logger()


def positions(cluster: Cluster, config: Config, state: State) -> Offsets:
    """Where the replay stands in each partition."""
    commits = cluster.commits(replay_group(config, state.id), state.span.ends)
    return furthest(state.reached, offsets_of(commits))


def live_frontier(cluster: Cluster, config: Config, state: State) -> tuple[Offsets, bool]:
    """How far the live service has come in the replay's source, and whether it has stopped."""
    partitions = partitions_of(cluster, state.topics)
    # Asked first, so that a service that has stopped cannot have moved what is read next.
    at_rest = offsets_at_rest(cluster, config.group, partitions)
    if state.terms.topic is not None:
        ends = cluster.end_offsets(partitions)
        is_settled = ends == cluster.end_offsets(partitions, stable=False)
        return ends, at_rest is not None and is_settled
    return offsets_of(cluster.commits(config.group, partitions)), at_rest is not None


def take_over(
    cluster: Cluster, config: Config, starts: Offsets, accept_gaps: Container[str]
) -> dict[tuple[str, str], Written]:
    """By pipeline and sink, what a replay has written that the live service has yet to read.

    `starts` is where the live group begins the partitions in which it has no commit.
    """
    log = StateLog(cluster, config)
    written: dict[tuple[str, str], Written] = {}
    latest = {s.terms.target: s for s in log.read().values() if s.terms.is_open_ended}
    for target, state in latest.items():
        name = state.terms.pipeline
        sinks = config.pipelines[name].sinks if name in config.pipelines else []
        if any(sink.topic == target for sink in sinks):
            deadline = time.monotonic() + _REST_TIMEOUT_S
            while (live := state.taken_over_at) is None:
                state = _claim(cluster, config, log, state, starts, target in accept_gaps, deadline)
            ahead = {p: range(live.get(p, 0), end) for p, end in state.span.ends.items()}
            if state.terms.topic is None and any(ahead.values()):
                written[name, target] = ahead
    return written


def _claim(
    cluster: Cluster,
    config: Config,
    log: StateLog,
    state: State,
    starts: Offsets,
    accepts_gap: bool,
    deadline: float,
) -> State:
    frontier, has_stopped = live_frontier(cluster, config, state)
    # Read after the offsets: another instance may have taken over and moved them.
    state = log.read()[state.id]
    if state.is_taken_over:
        return state
    target, span = state.terms.target, state.span
    if not has_stopped:
        if time.monotonic() > deadline:
            raise UserError(
                f"Cannot take over {target} from the replay {state.id} while the group "
                f"{config.group} has members. Stop every instance first."
            )
        time.sleep(0.5)
        return state
    if state.terms.topic is None:
        frontier = {p: n for p, n in starts.items() if p[0] in state.topics} | frontier
        _refuse_merging(config, state, frontier)
    reached = positions(cluster, config, state)
    owed = Span(span.starts, furthest(span.ends, frontier)).left_from(reached)
    if owed and not accepts_gap:
        raise UserError(
            f"The replay {state.id} has {sum(owed.values())} offsets to go, which would be missing "
            f"from {target}. Run it again with --hand-over, or add --accept-gap {target} here."
        )
    target_ends = cluster.end_offsets(partitions_of(cluster, [target]), stable=False)
    state = log.append(state.id, TakenOver(*map(stored, (span.ends, frontier, target_ends))))
    if state.is_taken_over:
        _log.info("took over from a replay", replay=state.id, topic=target)
    return state


def _refuse_merging(config: Config, state: State, frontier: Offsets) -> None:
    """Leaving out what the replay wrote would also leave out another route's records."""
    pipeline, target = config.pipelines[state.terms.pipeline], state.terms.target
    sinks = [*(route.sink for route in pipeline.routes), pipeline.filter_sink]
    is_shared = sum(sink is not None and sink.topic == target for sink in sinks) > 1
    if is_shared and state.span.left_from(frontier):
        raise UserError(
            f"The replay {state.id} wrote one route's records to {target}, and is ahead of the "
            "service. Lead that route alone there for now."
        )
