from contextlib import ExitStack

import pytest

from tests.faults.rig import Rig


@pytest.fixture
def running(broker, tmp_path):
    """Makes a rig whose instances are committing. Their logs are printed, for a failure's sake."""
    with ExitStack() as cleanup:

        def make(instances=1, on=broker, start_options={}, **keys):  # noqa: B006 (never changed)
            rig = cleanup.enter_context(Rig(on, tmp_path, **keys))
            cleanup.callback(lambda: print(*(service.output for service in rig.started)))
            for service in [rig.start(**start_options) for _ in range(instances)]:
                service.wait_for_log("partitions assigned")
            rig.wait_for_output()
            return rig

        yield make
