"""Odd paths, locales and time zones change no result."""

import shutil
import subprocess

import pytest

pytestmark = pytest.mark.long

FACTS = (
    "select query, engine, status, verified_by, timings.row_count, data_id, dataset_id "
    "from timings join dim_dataset using (dataset_id) order by all"
)


def shop(lakemark, name, **variables):
    folder = lakemark.folder / name
    shutil.copytree(lakemark.root / "examples/shop", folder / "shop")
    (folder / "cache").mkdir()
    (folder / "cache/engines").symlink_to((lakemark.cache / "engines").resolve())
    driver = type(lakemark)(folder, folder / "cache")
    driver.environment.update(variables)
    driver.run("shop", "duckdb", "sqlite", "postgres")
    driver.run("shop", "duckdb@1.5.6", flags="--format csv")
    return driver.sql(FACTS), driver.json("sql", "select timestamptz '2024-03-31 01:30:00Z', 1.5")


@pytest.mark.parametrize(
    ("name", "variables"),
    [
        ("Mes données (été) 'v2'", {"LC_ALL": "C", "TZ": "Pacific/Chatham"}),
        (
            "基准 #1 100%",
            {"LC_ALL": "xx_XX.UTF-8", "TZ": "<-0330>3:30"},
        ),
    ],
)
def test_the_results_are_those_of_a_plain_place(lakemark, name, variables):
    assert shop(lakemark, name, **variables) == shop(lakemark, "plain", LC_ALL="C.UTF-8", TZ="UTC")


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["tr_TR.UTF-8", "de_DE.ISO-8859-1"])
def test_the_results_are_the_same_in_a_locale_with_a_decimal_comma(lakemark, locale):
    """It needs the system's sources of locales. In Turkish, I is not the capital of i."""
    name, letters = locale.split(".")
    subprocess.run(["localedef", "-i", name, "-f", letters, lakemark.folder / locale], check=True)
    variables = {"LOCPATH": str(lakemark.folder), "LC_ALL": locale}
    assert subprocess.check_output(["locale", "decimal_point"], env=variables) == b",\n"
    assert shop(lakemark, "été", **variables) == shop(lakemark, "plain", LC_ALL="C.UTF-8")
