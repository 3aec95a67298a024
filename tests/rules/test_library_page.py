import runpy
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_library_page_is_current():
    page = runpy.run_path(str(ROOT / "scripts/library_page.py"))["page"]()
    is_current = (ROOT / "docs/library.md").read_text(encoding="utf-8") == page + "\n"
    assert is_current, "run: python scripts/library_page.py > docs/library.md"
