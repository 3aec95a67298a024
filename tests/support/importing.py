"""Runs `stream-sds import`, then events through the configuration that it printed."""

import json

from click.testing import CliRunner

from stream_sds.cli import main
from stream_sds.config.load import parse_config
from stream_sds.pipeline import Pipeline
from tests.support.pipelines import records


class Importer:
    def __init__(self, product, folder):
        self._product, self._folder = product, folder

    def run(self, source, *options, name="source"):
        file = self._folder / name
        file.parent.mkdir(exist_ok=True, parents=True)
        file.write_bytes((source if isinstance(source, str) else json.dumps(source)).encode())
        arguments = ["import", self._product, str(file), *map(str, options)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def config(self, source, *options, **keys):
        result = self.run(source, *options, **keys)
        assert result.exit_code == 0, result.stderr
        return parse_config(result.stdout)

    def refusal(self, source, *options):
        result = self.run(source, *options)
        assert (result.exit_code, result.stdout) == (1, "")
        return result.stderr

    def scrub(self, source, events, *options, policy=None):
        """The events that the imported policy keeps. A dict goes in and comes out as JSON."""
        pipeline = Pipeline.for_policy(self.config(source, *options), policy, None)
        return sent(pipeline, events).get(0, [])


def sent(pipeline, events):
    """What reaches each sink, by its index."""
    outcome = pipeline.process(
        records(*(e if isinstance(e, str) else json.dumps(e) for e in events))
    )
    assert not outcome.failures
    return {
        output.sink: [json.loads(v) if v.startswith(b"{") else v.decode() for v in output.values]
        for output in outcome.outputs
    }
