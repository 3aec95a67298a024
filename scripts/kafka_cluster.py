"""Real Apache Kafka on free loopback ports, with temporary data. Needs only the standard library.

`scripts/kafka` runs this from the command line; tests import `Cluster` to kill and restart nodes.
"""

import argparse
import base64
import ctypes
import fcntl
import hashlib
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

HOST = "127.0.0.1"
POM = Path(__file__).with_name("kafka.pom.xml")
START_TIMEOUT_S = 240
INSTALL_HINT = (
    "Debian or Ubuntu: sudo apt-get install default-jre-headless maven\n"
    "macOS: brew install openjdk maven"
)
# One compiler tier and the simplest collector start quickest and leave the cores to the clients.
JAVA_OPTIONS = ["-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
PR_SET_PDEATHSIG = 1


class KafkaUnavailable(Exception):
    pass


def require_java() -> None:
    if shutil.which("java"):
        banner = subprocess.run(["java", "-version"], capture_output=True, text=True).stderr
        if (version := re.search(r'version "(\d+)', banner)) and int(version[1]) >= 17:
            return
    raise KafkaUnavailable(f"Kafka needs Java 17 or later on the PATH.\n{INSTALL_HINT}")


def fetch_jars() -> Path:
    """The folder of Kafka's jars, which Maven fills once for each version of the pom."""
    require_java()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "stream-sds"
    jars = cache / f"kafka-{hashlib.sha256(POM.read_bytes()).hexdigest()[:12]}"
    cache.mkdir(parents=True, exist_ok=True)
    with open(cache / "kafka.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if jars.exists():
            return jars
        if not shutil.which("mvn"):
            raise KafkaUnavailable(f"Maven (mvn) is needed to fetch Kafka.\n{INSTALL_HINT}")
        print("Fetching Kafka with Maven, once.", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=cache) as work:
            shutil.copy(POM, Path(work, "pom.xml"))
            maven = ["mvn", "-B", "-q", "dependency:copy-dependencies", "-DincludeScope=runtime"]
            if subprocess.run(maven, cwd=work, stdout=sys.stderr).returncode:
                raise KafkaUnavailable("Maven could not fetch Kafka; its output is above.")
            Path(work, "target", "dependency").rename(jars)
    return jars


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in held]


def die_with_parent() -> None:
    """For `preexec_fn`, so that a killed test run leaves no process behind."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


class Node:
    """A combined broker and controller. Its ports and data outlive `kill`."""

    def __init__(self, node_id: int, folder: Path, ports: dict[str, int]) -> None:
        self.id = node_id
        self.folder = folder
        self.ports = ports
        """By listener name."""
        self.properties: dict[str, object] = {}
        self.process: subprocess.Popen[bytes] | None = None
        self._log = folder / "server.log"
        folder.mkdir()

    def java(self, main: str, *arguments: str) -> subprocess.Popen[bytes]:
        """Run a main class whose last argument is the node's properties file."""
        file = self.folder / "server.properties"
        file.write_text("".join(f"{key}={value}\n" for key, value in self.properties.items()))
        command = ["java", *JAVA_OPTIONS, "-cp", f"{fetch_jars()}/*", main, *arguments, str(file)]
        with self._log.open("wb") as log:
            return subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=die_with_parent,
            )

    def start(self) -> None:
        """Returns at once, since a node needs the others' votes to become ready."""
        self.process = self.java("kafka.Kafka")

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_TIMEOUT_S
        while b"Kafka Server started" not in self._log.read_bytes():
            if not self.is_running() or time.monotonic() > deadline:
                raise self.failure("did not start")
            time.sleep(0.1)

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()

    def failure(self, what: str) -> KafkaUnavailable:
        tail = self._log.read_text(errors="replace")[-3000:]
        return KafkaUnavailable(f"Kafka node {self.id} {what}. The end of its log:\n{tail}")


class Cluster:
    """Running inside a `with` block.

    `listeners` maps the names of further listeners to their security protocols.
    `format_arguments` go to Kafka's storage tool, for example `--add-scram`.
    """

    def __init__(
        self,
        nodes: int = 1,
        properties: Mapping[str, object] = {},
        listeners: Mapping[str, str] = {},
        format_arguments: Sequence[str] = (),
    ) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="stream-sds-kafka-")
        self._format_arguments = format_arguments
        protocols = {"PLAINTEXT": "PLAINTEXT", "CONTROLLER": "PLAINTEXT", **listeners}
        ports = iter(free_ports(nodes * len(protocols)))
        self.nodes = [
            Node(n, Path(self._folder.name, str(n)), {name: next(ports) for name in protocols})
            for n in range(1, nodes + 1)
        ]
        for node in self.nodes:
            node.properties = {**self._default_properties(node, protocols), **properties}

    def bootstrap(self, listener: str = "PLAINTEXT") -> str:
        return ",".join(f"{HOST}:{node.ports[listener]}" for node in self.nodes)

    def __enter__(self) -> "Cluster":
        cluster_id = base64.urlsafe_b64encode(b"stream-sds" + os.urandom(6)).decode().rstrip("=")
        tool = (
            "kafka.tools.StorageTool",
            "format",
            "-t",
            cluster_id,
            *self._format_arguments,
            "-c",
        )
        try:
            for node, formatting in [(node, node.java(*tool)) for node in self.nodes]:
                if formatting.wait():
                    raise node.failure("could not format its storage")
                node.start()
            for node in self.nodes:
                node.wait_until_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        # The data is thrown away, so an orderly shutdown would only take longer.
        for node in self.nodes:
            node.kill()
        self._folder.cleanup()

    def _default_properties(self, node: Node, protocols: Mapping[str, str]) -> dict[str, object]:
        replicas, in_sync = (3, 2) if len(self.nodes) >= 3 else (1, 1)
        voters = (f"{other.id}@{HOST}:{other.ports['CONTROLLER']}" for other in self.nodes)
        return {
            "process.roles": "broker,controller",
            "node.id": node.id,
            "log.dirs": node.folder / "data",
            "controller.quorum.voters": ",".join(voters),
            "controller.listener.names": "CONTROLLER",
            "inter.broker.listener.name": "PLAINTEXT",
            "listeners": ",".join(f"{name}://{HOST}:{port}" for name, port in node.ports.items()),
            "listener.security.protocol.map": ",".join(map(":".join, protocols.items())),
            "auto.create.topics.enable": "false",
            "default.replication.factor": replicas,
            "min.insync.replicas": in_sync,
            "offsets.topic.replication.factor": replicas,
            "offsets.topic.num.partitions": len(self.nodes),
            "transaction.state.log.replication.factor": replicas,
            "transaction.state.log.min.isr": in_sync,
            "transaction.state.log.num.partitions": len(self.nodes),
            "transaction.abort.timed.out.transaction.cleanup.interval.ms": 500,
            "group.initial.rebalance.delay.ms": 0,
            "group.min.session.timeout.ms": 1000,
            "group.consumer.min.session.timeout.ms": 1000,
            "group.consumer.session.timeout.ms": 10_000,
            "group.consumer.min.heartbeat.interval.ms": 500,
            "group.consumer.heartbeat.interval.ms": 500,
            "log.cleaner.dedupe.buffer.size": 8 << 20,
            "log.index.size.max.bytes": 1 << 20,
            # Or a sweep would take records with old timestamps in the middle of a test.
            "log.retention.ms": -1,
        }


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/kafka", description="Run Apache Kafka on loopback until SIGTERM or Ctrl-C."
    )
    parser.add_argument("--nodes", type=int, default=1, choices=range(1, 8), metavar="N")
    parser.add_argument(
        "--property", action="append", default=[], metavar="KEY=VALUE", help="a broker setting"
    )
    parser.add_argument("--fetch", action="store_true", help="only fetch the jars")
    options = parser.parse_args()
    for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(stop, lambda *_: sys.exit(0))
    try:
        fetch_jars()
        if options.fetch:
            return
        properties = dict(setting.partition("=")[::2] for setting in options.property)
        with Cluster(options.nodes, properties) as cluster:
            print(f"bootstrap.servers={cluster.bootstrap()}", flush=True)
            while any(node.is_running() for node in cluster.nodes):
                time.sleep(0.5)
            raise cluster.nodes[0].failure("stopped")
    except KafkaUnavailable as error:
        sys.exit(str(error))
