"""All that a worker process is told."""

import msgspec

from stream_sds.config.root import Config
from stream_sds.keyring import Keyring
from stream_sds.pipeline import Pipeline
from stream_sds.runtime.cluster import Offsets
from stream_sds.runtime.replay.outputs import Written
from stream_sds.runtime.replay.window import Window


class Job(msgspec.Struct, frozen=True):
    config: Config
    keyring: Keyring
    start_offsets: Offsets = {}
    """For partitions where the group has no commit. Any other begins at its first record."""
    accepted_gaps: Offsets = {}
    """Expired commits that the user has agreed to move on from."""
    end_offsets: Offsets | None = None
    """When set, the job is done once the group has committed all of these."""
    on_mock_cluster: bool = False
    """librdkafka's built-in cluster only fakes transactions, and cannot describe a topic."""
    log_level: str = "info"
    replay: Window | None = None
    written: dict[tuple[str, str], Written] = {}
    """By pipeline and sink."""

    def build_pipeline(self, name: str) -> Pipeline:
        if self.replay:
            return self.replay.recipe.build(self.keyring)
        return Pipeline.build(self.config, name, self.keyring)
