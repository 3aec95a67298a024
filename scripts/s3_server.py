"""A real S3 server, SeaweedFS, on free loopback ports with temporary data."""

import argparse
import http.client
import json
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from conda_program import ProgramUnavailable, conda_program
from kafka_cluster import HOST, die_with_parent, free_ports

# The file sink needs conditional writes, which older releases ignore.
PACKAGE = "seaweedfs>=4"
ACCESS_KEY, SECRET_KEY = "local-access-key", "local-secret-key"
START_TIMEOUT_S = 120


@contextmanager
def running_s3(buckets: Sequence[str]) -> Iterator[dict[str, str]]:
    """Yields the environment variables that lead an S3 client to the server."""
    weed = conda_program(PACKAGE, "weed")
    services = ("master", "volume", "filer", "s3")
    names = [f"{service}.{port}" for service in services for port in ("port", "port.grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    with tempfile.TemporaryDirectory(prefix="stream-sds-s3-") as folder:
        log = Path(folder, "server.log")
        with log.open("wb") as stream:
            server = subprocess.Popen(
                [weed, "server", *_options(Path(folder), ports)],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=stream,
                preexec_fn=die_with_parent,
            )
        try:
            deadline = time.monotonic() + START_TIMEOUT_S
            while not _is_ready(ports, buckets):
                if server.poll() is not None or time.monotonic() > deadline:
                    tail = log.read_text(errors="replace")[-3000:]
                    raise ProgramUnavailable(f"SeaweedFS did not start. Its log ends:\n{tail}")
                time.sleep(0.1)
            yield {
                "AWS_ENDPOINT_URL": f"http://{HOST}:{ports['s3.port']}",
                "AWS_ACCESS_KEY_ID": ACCESS_KEY,
                "AWS_SECRET_ACCESS_KEY": SECRET_KEY,
                "AWS_DEFAULT_REGION": "us-east-1",
                "AWS_EC2_METADATA_DISABLED": "true",
            }
        finally:
            server.kill()
            server.wait()
            for service in services:  # No option moves these sockets into the folder.
                name = f"seaweedfs-{service}-grpc-{ports[f'{service}.port.grpc']}.sock"
                Path("/tmp", name).unlink(missing_ok=True)


def _options(folder: Path, ports: dict[str, int]) -> list[str]:
    credentials = [{"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}]
    identity = {"name": "local", "credentials": credentials, "actions": ["Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    options = {
        **ports,
        "dir": folder,
        "ip": HOST,
        "ip.bind": HOST,
        "master.peers": "none",
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 256,
        "volume.max": 100,
        "volume.minFreeSpace": 0,
        "filer.localSocket": folder / "filer.sock",
        "s3": "true",
        "s3.config": folder / "s3.json",
        "s3.ip.bind": HOST,
        "s3.localSocket": folder / "s3.sock",
        "s3.port.iceberg": 0,
    }
    return [f"-{name}={value}" for name, value in options.items()]


def _is_ready(ports: dict[str, int], buckets: Sequence[str]) -> bool:
    """To SeaweedFS, a bucket is a folder under /buckets. Writes wait some 15 s longer."""
    return _status(ports["s3.port"], "GET", "/status") == 200 and all(
        _status(ports["filer.port"], "POST", f"/buckets/{bucket}/") in (201, 409)
        for bucket in buckets
    )


def _status(port: int, method: str, path: str) -> int | None:
    with suppress(OSError), closing(http.client.HTTPConnection(HOST, port, timeout=30)) as client:
        client.request(method, path)
        return client.getresponse().status
    return None


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/s3", description="Run an S3 server on loopback until SIGTERM or Ctrl-C."
    )
    parser.add_argument("buckets", nargs="*", metavar="BUCKET", help="a bucket to create")
    buckets = parser.parse_args().buckets
    for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(stop, lambda *_: sys.exit(0))
    try:
        with running_s3(buckets) as environment:
            print("export", *map("=".join, environment.items()), flush=True)
            signal.pause()
    except ProgramUnavailable as error:
        sys.exit(str(error))
