"""Builds the peers, outside the checkout, and gives the commands that start them."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from benchmarks.timing import require

HERE = Path(__file__).parent
BUILT = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "stream-sds", "peers")

Command = list[str | Path]


def _build(*command: str | Path) -> None:
    require(shutil.which(command[0]), f"Building the peers needs `{command[0]}` on the PATH.")
    status = subprocess.run(command, stdout=sys.stderr).returncode
    require(status == 0, f"`{command[0]}` could not build a peer; its output is above.")


@cache
def datadog() -> Command:
    manifest, target = HERE / "datadog" / "Cargo.toml", BUILT / "datadog"
    _build("cargo", "build", "--release", "--manifest-path", manifest, "--target-dir", target)
    return [target / "release" / "datadog-peer"]


@cache
def kafka_streams() -> Command:
    source, jars = HERE / "kafka-streams", BUILT / "kafka-streams"
    shutil.rmtree(jars, ignore_errors=True)
    goal = "dependency:copy-dependencies", f"-DoutputDirectory={jars}"
    _build("mvn", "-B", "-q", "-f", source / "pom.xml", *goal)
    # The parallel collector spends the least CPU on short-lived garbage.
    options = "-Xms1g", "-Xmx1g", "-XX:+UseParallelGC"
    return ["java", *options, "-cp", f"{jars}/*", source / "Scrub.java"]


@cache
def quix_streams() -> Command:
    source, python = HERE / "quix", BUILT / "quix" / "bin" / "python"
    if not python.exists():
        _build(sys.executable, "-m", "venv", BUILT / "quix")
    quietly = "--quiet", "--disable-pip-version-check"
    _build(python, "-m", "pip", "install", *quietly, "--requirement", source / "requirements.txt")
    return [python, source / "scrub.py"]


def bare_loop() -> Command:
    return [sys.executable, HERE / "bare_loop.py"]
