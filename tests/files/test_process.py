"""`scan` as a real process: its pipes, its terminal and its workers."""

import os
import pty
import subprocess
import sys
from contextlib import contextmanager, suppress
from subprocess import PIPE

import psutil
import pytest

from tests.support.formats import EMAILS, policy_text

LINE_COUNT = 40_000
MANY_LINES = b"".join(b"%d a@b.com %b\n" % (number, b"." * 150) for number in range(LINE_COUNT))


@pytest.fixture
def start(tmp_path):
    (tmp_path / "policy.yaml").write_text(policy_text(EMAILS))
    (tmp_path / "many.log").write_bytes(MANY_LINES)
    environment = {name: value for name, value in os.environ.items() if "STREAM_SDS" not in name}

    @contextmanager
    def start(*arguments, python=(), stderr=PIPE):
        command = [sys.executable, *python, "-m", "stream_sds", "scan", "-c", "policy.yaml"]
        with subprocess.Popen(
            [*command, *arguments],
            stdin=PIPE,
            stdout=PIPE,
            stderr=stderr,
            cwd=tmp_path,
            env={**environment, "TERM": "xterm"},
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def test_a_slow_pipe_is_answered_line_by_line_by_one_light_process(start, tmp_path):
    with (
        (tmp_path / "imports").open("wb") as imports,
        start("--workers", "2", python=["-X", "importtime"], stderr=imports) as scan,
    ):
        for _ in range(2):
            scan.stdin.write(b"a@b.com\nhalf ")
            scan.stdin.flush()
            assert scan.stdout.readline().endswith(b"[email]\n")
        assert not psutil.Process(scan.pid).children()
    imported = (tmp_path / "imports").read_text()
    assert "msgspec" in imported
    assert not [name for name in ("confluent_kafka", "faust", "fsspec") if name in imported]


def test_workers_keep_the_order_and_the_line_numbers(start):
    with start("--workers", "3") as scan:
        output, errors = scan.communicate(MANY_LINES + b"\0\n" + MANY_LINES)
    assert output == MANY_LINES.replace(b"a@b.com", b"[email]") * 2
    assert errors.startswith(b"stdin: line %d is withheld" % (LINE_COUNT + 1))


def test_workers_hold_nothing_back_while_the_pipe_is_quiet_and_die_with_their_parent(start):
    with start("--workers", "2", "many.log", "-") as scan:
        for _ in range(LINE_COUNT):
            assert scan.stdout.readline()
        workers = psutil.Process(scan.pid).children()
        assert len(workers) == 2
        scan.kill()
        assert scan.stdout.read() == b""  # It ends only when no worker has it open.


def test_a_closed_pipe_ends_it_quietly(start):
    with start("--workers", "2", "many.log") as scan:
        scan.stdout.read(3_000_000)
        scan.stdout.close()
        assert (scan.stderr.read(), scan.wait()) == (b"", 141)


def test_a_terminal_shows_a_progress_bar(start):
    screen, terminal = pty.openpty()
    shown = b""
    with start("many.log", "-o", "clean.log", stderr=terminal) as scan:
        os.close(terminal)
        with suppress(OSError):  # How Linux says that the other end has closed.
            while more := os.read(screen, 4096):
                shown += more
        assert scan.wait() == 0
    os.close(screen)
    assert b"many.log" in shown and b"6.6 MB" in shown
