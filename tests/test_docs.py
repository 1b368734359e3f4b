"""Every example in the docstrings and the manual runs, and every rule of the spec is tested."""

import doctest
import importlib
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import id3ref
from id3ref.rules import Rule

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MODULES = [
    importlib.import_module(each.name) for each in pkgutil.walk_packages(id3ref.__path__, "id3ref.")
]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def test_docstrings(loan):
    public = {name: getattr(id3ref, name) for name in id3ref.__all__} | {"loan": loan}
    results = [doctest.testmod(module, globs=public | vars(module)) for module in MODULES]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 30


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pages_with("console")
def test_shell_examples(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for step in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, _, expected = step.partition("\n")
        result = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert (result.stdout, result.returncode) == (expected, expected.startswith("invalid"))


def test_ci_runs_the_readmes_test_command():
    (command,) = [line for line in "".join(blocks(PAGES[0], "sh")).splitlines() if "tox" in line]
    assert command in (ROOT / ".ci/run").read_text().splitlines()


def test_findings_and_tests_cite_just_the_rules_of_the_specification():
    page = (ROOT / "docs/spec.md").read_text(encoding="utf-8")
    specified = set(re.findall(r"^\d+\. `([a-z-]+)`:", page, re.MULTILINE))
    sources = "".join(
        path.read_text(encoding="utf-8")
        for folder in ("tests", "properties")
        for path in (ROOT / folder).glob("test_*.py")
    )
    marks = "".join(re.findall(r"mark\.rule\((.*)\)", sources))
    assert set(re.findall(r'"([a-z-]+)"', marks)) == specified
    assert set(Rule) <= specified
