import json

import pytest
import structlog
from click.testing import CliRunner

from stream_sds.cli import main


@pytest.fixture
def check(tmp_path):
    """Runs `stream-sds check` on a configuration, in this process."""

    def run(config, *arguments, **environment):
        (file := tmp_path / "checked.yaml").write_text(json.dumps(config))
        result = CliRunner().invoke(main, ["check", "-c", str(file), *arguments], env=environment)
        assert result.exception is None or isinstance(result.exception, SystemExit)
        return result

    yield run
    structlog.reset_defaults()
