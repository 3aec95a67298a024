"""`preview` and `discover`, run in-process."""

import json

from click.testing import CliRunner

from stream_sds.cli import main

PIN = {"name": "pin", "pattern": {"regex": r"PIN\d+"}}


def policy_of(*processors, **keys):
    return {"policies": {"scrub": {"processors": list(processors), **keys}}}


def scan(*rules):
    return {"scan": {"rules": list(rules)}}


def written(path, content):
    """The path of a new file with a configuration, or with a line for each record of a list."""
    if isinstance(content, list):
        content = "".join(f"{e if isinstance(e, str) else json.dumps(e)}\n" for e in content)
    elif isinstance(content, dict):
        content = json.dumps(content)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def invoke(*arguments, exit_code=0, **options):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
    assert result.exit_code == exit_code, result.output
    return result


def report_of(*arguments, **options):
    return json.loads(invoke(*arguments, "--json", **options).stdout)


def texts(event):
    """A previewed event's rows, by label."""
    return {row["label"]: "".join(span["text"] for span in row["spans"]) for row in event["rows"]}


def marked(event, label, mark):
    (row,) = (row for row in event["rows"] if row["label"] == label)
    return [span["text"] for span in row["spans"] if span["mark"] == mark]
