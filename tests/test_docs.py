"""The examples in the README and the manual run, each page from top to bottom."""

import doctest
import re
import sys
import types
from pathlib import Path

import pytest

import bluffcore

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def run_prompt(source, namespace, page, line):
    example = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), line)
    example.globs = namespace
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    result = runner.run(example, out=report.append, clear_globs=False)
    assert result.attempted
    assert not result.failed, "".join(report)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples_run(page, monkeypatch, tmp_path):
    module = types.ModuleType("manual")
    monkeypatch.setitem(sys.modules, "manual", module)
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(2))
        if block[1] == "pycon":
            run_prompt(block[2], vars(module), page, line)
        else:
            exec(compile("\n" * line + block[2], str(page), "exec"), vars(module))
    for name, example in list(vars(module).items()):
        if name.startswith("test_"):
            example()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_package_docstring_runs():
    result = doctest.testmod(bluffcore)
    assert result.attempted
    assert not result.failed
