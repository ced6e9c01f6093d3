"""The manual's links lead somewhere, and it and the program know the same flags."""

import re
import shutil
from pathlib import Path

import pytest
from lakes import guide

ROOT = Path(__file__).resolve().parents[2]
PAGES = {page: page.read_text() for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]}
FLAG = r"(?<![\w-])--[a-z][a-z-]*"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_is_in_the_readme():
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), (page, file)
            assert not anchor or anchor in anchors(target), (page, file, anchor)
    listed = {ROOT / file for file in re.findall(r"\]\(([^)#]*\.md)", PAGES[ROOT / "README.md"])}
    assert set(PAGES) - listed == {ROOT / "README.md"}


def test_the_flags_are_those_of_the_help(lakemark):
    names = re.findall(r"^  ([a-z]+)  ", lakemark("--help").out, re.MULTILINE)
    helps = {name: lakemark(name, "--help").out for name in names}
    assert len(helps) > 25
    manual = "\n".join(PAGES.values())
    flags = {name: set(re.findall(FLAG, text.split("Try:")[0])) for name, text in helps.items()}
    assert set().union(*flags.values()) - set(re.findall(FLAG, manual)) == set()
    shown = re.findall(
        r"(?:^ *|`|&& )lakemark ([a-z]+ [^`\n]*--[^`\n]*)",
        "\n".join([manual, *helps.values()]),
        re.MULTILINE,
    )
    assert len(shown) > 60
    for line in shown:
        name, *words = line.split()
        assert {word for word in words if re.fullmatch(FLAG, word)} <= flags.get(name, set()), line


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", ["compare", "migration", "gate", "regression", "workload", "agents"]
)
def test_a_guide_runs_from_the_checkout(lakemark, page):
    shutil.copytree(ROOT / "examples", lakemark.folder / "examples")
    for command in guide(lakemark, page + ".md"):
        assert command()
