"""`stream-sds run` as a real process, in a process group of its own."""

import json
import os
import signal
import subprocess
import sys
import uuid
from contextlib import suppress

import psutil

from scripts.kafka_cluster import die_with_parent
from stream_sds.keyring import Keyring
from stream_sds.runtime.dead_letters import open_dead_letter
from tests.support.broker import TIMEOUT_S, wait_until

SECRET = "a made-up secret that only the tests use"
SCRUB = {"processors": [{"scan": {"rules": [{"pattern": {"library": "default"}}]}}]}
# Starts far quicker than the whole library, for tests that are not about rules.
SCRUB_PINS = {
    "processors": [{"scan": {"rules": [{"name": "pin", "pattern": {"regex": r"PIN\d+"}}]}}]
}


def pipeline(source, sink, **keys):
    """From a topic, or a whole `source` section, to a topic or a whole `sink` section."""
    return {
        "source": {"topics": [source]} if isinstance(source, str) else source,
        "policies": ["scrub"],
        "routes": [{"sink": {"topic": sink} if isinstance(sink, str) else sink}],
        **keys,
    }


def service_config(broker, pipelines, policy=SCRUB_PINS, kafka=None, **keys):
    """With a new group, one worker, and `policy` under the name `scrub`."""
    return {
        "kafka": {"bootstrap.servers": broker.bootstrap, **(kafka or {})},
        "group": broker.name("group"),
        "workers": 1,
        "policies": {"scrub": policy},
        "pipelines": pipelines,
        **keys,
    }


def dead_letter_topic(config):
    return f"{config['group']}.dead-letters"


def dead_letters(broker, config):
    keyring = Keyring.from_secret(SECRET)
    return [open_dead_letter(keyring, value) for value in broker.values(dead_letter_topic(config))]


class Service:
    """Killed, with its workers, at the end of a `with` block."""

    def __init__(
        self, folder, config, *arguments, command="run", environment=None, module="stream_sds"
    ):
        stem = folder / f"service-{uuid.uuid4().hex[:8]}"
        self.config_file, self._log_file = stem.with_suffix(".yaml"), stem.with_suffix(".log")
        self.config_file.write_text(json.dumps(config))
        with self._log_file.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", module, command, "-c", self.config_file, *arguments],
                env={**os.environ, "STREAM_SDS_SECRET": SECRET, **(environment or {})},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=die_with_parent,
            )

    def __enter__(self):
        return self

    def __exit__(self, error_type, *_):
        self.kill()
        if error_type:
            print(self.output)

    @property
    def output(self):
        return self._log_file.read_text(errors="replace")

    def logs(self, event):
        lines = (line for line in self.output.splitlines() if line[:1] + line[-1:] == "{}")
        return [entry for entry in map(json.loads, lines) if entry.get("event") == event]

    def wait_until(self, condition, what):
        """Fails at once if the service ends first."""

        def holds():
            has_ended = self.process.poll() is not None
            value = condition()
            assert value or not has_ended, f"the service ended before {what}"
            return value

        return wait_until(holds, what)

    def wait_for_log(self, event, count=1):
        self.wait_until(lambda: len(self.logs(event)) >= count, f"the log line {event!r}")
        return self.logs(event)[count - 1]

    def worker_pids(self):
        """Of the latest process of each worker, by index."""
        return {entry["worker"]: entry["pid"] for entry in self.logs("worker started")}

    def wait(self, timeout_s=TIMEOUT_S):
        return self.process.wait(timeout_s)

    def stop(self):
        self.process.terminate()
        return self.wait()

    def kill(self):
        """SIGKILL for the whole process group."""
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def catch_up(folder, config, *arguments, exit_code=0, timeout_s=TIMEOUT_S, **options):
    """Run until caught up, and return the ended service."""
    with Service(folder, config, "--until-caught-up", *arguments, **options) as service:
        assert service.wait(timeout_s) == exit_code
    return service
