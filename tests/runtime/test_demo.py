import os
import random
import subprocess
import sys


def demo(*arguments):
    environment = {k: v for k, v in os.environ.items() if not k.startswith("STREAM_SDS_SECRET")}
    command = [sys.executable, "-m", "stream_sds", "demo", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_a_file_larger_than_the_embedded_broker_comes_out_whole_and_in_order(tmp_path):
    noise = random.Random(0)
    lines = [b"%d " % n + bytes(noise.choices(b"!#%&()*;<>?^|~ ", k=20_000)) for n in range(1500)]
    file, output = tmp_path / "app.log", tmp_path / "clean.log"
    file.write_bytes(b"\n".join([b"[red]\x1b[2J mail jo@example.com", b"nul\0", *lines]))

    shown = demo(file, "--output", output)

    first, *rest = output.read_bytes().splitlines()
    assert first.startswith(b"[red]\x1b[2J mail ")
    assert b"jo@example.com" not in first
    assert rest == lines
    assert "[red]·[2J mail jo@example.com" in shown
    assert "NUL" in shown
    assert "1,502 records" in shown
    assert "exactly-once needs a real broker" in shown


def test_generated_events_need_no_set_up():
    shown = demo()
    assert "50,000 records" in shown
    assert "email" in shown
