"""build=: libraries, wheels, venvs and installations, and the bisection of commits."""

import shutil
import subprocess

import pytest
from installations import installed
from lakes import guide
from test_investigate import SHARED

pytestmark = pytest.mark.long


@pytest.fixture
def wheels(lakemark):
    """By version. What is installed for them stays in a cache of this test's own."""
    engines = lakemark.cache / "engines"
    lakemark.cache = lakemark.folder / "cache"
    (lakemark.cache / "engines").mkdir(parents=True)
    for entry in engines.iterdir():
        (lakemark.cache / "engines" / entry.name).symlink_to(entry)
    lakemark.environment |= {"LAKEMARK_CACHE": str(lakemark.cache), "UV_OFFLINE": "1"}
    return {file.name.split("-")[1]: file for file in installed("wheels").glob("*.whl")}


def history(lakemark, wheels):
    """Eight commits, whose Makefile gives the slow wheel from the sixth on."""

    def git(*arguments):
        command = ["git", "-C", "engine", "-c", "user.name=t", "-c", "user.email=t@localhost"]
        return subprocess.check_output([*command, *arguments], cwd=lakemark.folder, text=True)

    lakemark.write("engine/Makefile", "")
    git("init", "-q", "-b", "main")
    for number in range(1, 9):
        wheel = wheels["1.1.3" if number >= 6 else "1.5.6"]
        recipe = f"wheel:  # {number}\n\trm -rf dist && mkdir dist && cp {wheel} dist\n"
        lakemark.write("engine/Makefile", recipe)
        git("add", ".")
        git("commit", "-qm", f"Change {number}")
        if number == 1:
            git("switch", "-qc", "pr")
    return git


def test_the_guide(lakemark, wheels):
    git = history(lakemark, wheels)
    rows = "(select range as id, range::text as label from range(5000))"
    lakemark.write("queries/work.sql", SHARED.replace("from t ", f"from {rows} "))
    for branch, version in (("main", "1.5.6"), ("pr", "1.1.3")):
        (lakemark.folder / "wheels" / branch).mkdir(parents=True)
        shutil.copy(wheels[version], lakemark.folder / "wheels" / branch)
    compare, bisect = guide(lakemark, "compare.md", "Your own build")
    assert "The gate FAILED: a slowdown in" in compare(status=3)
    assert lakemark.sql("select engine_version from fact_runs order by position") == [
        ("1.5.6",),
        ("1.1.3",),
    ]
    shutil.rmtree(lakemark.folder / "wheels")
    text = bisect()
    assert "It is a product bug" in text
    assert f"It came with {git('rev-parse', '--short=12', 'pr~2').strip()} (Change 6)" in text
    assert git("status", "--short", "--branch") == "## pr\n"

    command = ["investigate", "main", "pr", "--repository", "engine", "--build-command"]
    assert "does not lead to" in lakemark(*command, "true", "--commits", "pr..main", status=2).err
    report = lakemark.json(*command, "false", "--commits", "pr~3..pr~1")
    assert "the build command exited with status 1" in report["remarks"][0]
    assert "It came with one of" in report["remarks"][1]


def test_libraries_that_report_one_version_are_told_apart(lakemark, abc):
    shipped = lakemark.root / "build/lib/lakemark/libduckdb.so"
    library = lakemark.folder / "libduckdb.so"
    for extra in (b"", b"\0"):
        library.write_bytes(shipped.read_bytes() + extra)
        lakemark.run(abc, f"duckdb,build={library}", flags=f"--label n={len(extra)}")
    [(one, version), (other, same)] = lakemark.sql(
        "select settings['build'], engine_version from fact_runs order by started_at"
    )
    assert (one != other, version) == (True, same)
    assert f"build: {one} → {other}" in lakemark("compare", "n=0", "n=1").out
    library.write_text("no library")
    assert (
        "libduckdb.so does not load" in lakemark.run(abc, "duckdb,build=libduckdb.so", status=2).err
    )
    lakemark.run(abc, f"duckdb,build={one}")
    assert "give a wheel" in lakemark.run(abc, f"duckdb,build={one}", "duckdb@1.1.3", status=2).err


def test_a_venv_is_used_and_left_as_it_is(lakemark, wheels, abc):
    python = next(lakemark.cache.glob("engines/*/bin/uv")).with_name("python")
    subprocess.run([python, "-m", "venv", "--without-pip", "venv"], cwd=lakemark.folder, check=True)
    assert "No module named 'duckdb'" in lakemark.run(abc, "duckdb,build=venv", status=2).err
    [packages] = lakemark.folder.glob("venv/lib/*/site-packages")
    shutil.unpack_archive(wheels["1.1.3"], packages, "zip")
    before = set(packages.iterdir())
    lakemark.run(abc, "duckdb,build=venv")
    assert lakemark.sql("select engine_version from fact_runs") == [("1.1.3",)]
    assert set(packages.iterdir()) == before


def test_what_is_no_build_is_named(lakemark, wheels, abc):
    lakemark.write("duckdb-9-py3-none-any.whl", "no archive")
    for engine, words in {
        "duckdb,build=nowhere.whl": "no such file",
        "duckdb,build=duckdb-9-py3-none-any.whl": "does not load",
        "duckdb,build=0123456789ab": "no longer here",
        "duckdb,build=benchmark.yaml": "takes a shared library, or a wheel, or a venv",
        f"polars,build={wheels['1.1.3']}": "is no wheel of polars",
        f"duckdb@1.1.3,build={wheels['1.1.3']}": "leave out the version",
        "sqlite,build=.": "takes no build",
    }.items():
        assert words in lakemark.run(abc, engine, status=2).err


def test_postgres_runs_from_its_own_prefix(lakemark, postgres_programs):
    prefix = lakemark.folder / "prefix"
    lakemark.write(
        "prefix/bin/postgres",
        f'#!/bin/sh\nexec {postgres_programs}/postgres "$@" -c application_name=own\n',
    ).chmod(0o755)
    (prefix / "bin/initdb").symlink_to(postgres_programs / "initdb")
    query = {"sql": "select current_setting('application_name')", "expect": "a\nown\n"}
    lakemark.run(lakemark.define({"q": query}), "postgres,build=prefix")


@pytest.mark.slow
def test_spark_runs_from_its_own_home(lakemark, wheels):
    release = next(lakemark.cache.glob("engines/*/lib/*/site-packages/pyspark/jars")).parent
    home = shutil.copytree(release, lakemark.folder / "home")
    query = "select java_method('java.lang.System', 'getenv', 'SPARK_HOME')"
    definition = lakemark.define({"q": {"sql": query, "expect": f"a\n{home}\n"}}, dialect="spark")
    lakemark.run(definition, "spark,build=home")
