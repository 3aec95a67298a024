"""The manual's links lead somewhere, and its configurations are valid."""

import re
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from stream_sds.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
CODE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
SCAN = {"scan": {"rules": [{"pattern": {"regex": "x"}}]}}
PIPELINE = {"source": {"topics": ["in"]}, "policies": ["p"], "routes": [{"sink": {"topic": "out"}}]}


def prose(page):
    return CODE.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\(([^):#\s]*)(?:#([\w-]+))?\)", prose(page)):
            yield page.name, page.parent / (file or page.name), anchor


def configurations():
    """Each example that is a file, or a part of a pipeline or policy, made whole."""
    for page in PAGES:
        for language, text in CODE.findall(page.read_text()):
            key = text.partition(":")[0] if language == "yaml" else None
            whole = {"policies": {"p": {"processors": [SCAN]}}}
            if key in ("kafka", "policies", "monitor", "# config.yaml\nkafka"):
                whole |= yaml.safe_load(text)
            elif key in PIPELINE:
                whole["pipelines"] = {"logs": PIPELINE | yaml.safe_load(text)}
            elif key == "processors":
                whole["policies"]["p"] = yaml.safe_load(text)
            else:
                continue
            yield pytest.param(yaml.safe_dump(whole), id=page.name)


def test_every_link_leads_to_a_file_and_heading():
    found = list(links())
    assert len(found) > len(PAGES)
    assert [
        (page, target.name, anchor)
        for page, target, anchor in found
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []


@pytest.mark.parametrize("text", list(configurations()))
def test_example_is_valid(text, tmp_path):
    file = tmp_path / "sds.yaml"
    file.write_text(text)
    variables = dict.fromkeys(re.findall(r"\$\{(\w+)\}", text), "made-up")
    result = CliRunner().invoke(main, ["check", "-c", str(file)], env=variables)
    assert result.exit_code == 0, result.output
