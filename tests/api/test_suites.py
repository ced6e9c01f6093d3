"""The built-in suites as classes: their queries, their data and the validators."""

import json
import sqlite3
from datetime import date
from pathlib import Path

import duckdb
import pytest
from tiny import TinyBenchmark

import lakemark as library
from lakemark.suites import Suite
from lakemark.tpch import TPCH

SUITES = Suite.__subclasses__()


def test_every_built_in_benchmark_has_a_class_in_both_languages(lakemark):
    header = (lakemark.root / "include/lakemark/suites.h").read_text()
    counts = {one["name"]: one["queries"] for one in lakemark.json("benchmarks")}
    assert {suite._suite_name for suite in SUITES} == counts.keys()
    with pytest.raises(ValueError, match="clickbench-data"):
        library.ClickBench().get_queries()
    for suite in set(SUITES) - {library.ClickBench}:
        assert len(suite(0.01).get_queries()) == counts[suite._suite_name]
    for suite in SUITES:
        assert getattr(library, suite.__name__) is suite
        assert f'Suite("{suite._suite_name}", "{suite._title}"' in header


def test_queries():
    tpch = TPCH(0.01)
    assert (tpch.benchmark_name, tpch.get_data_source_benchmark()) == ("TPC-H Benchmark", None)
    assert list(tpch.get_queries()) == [str(number) for number in range(1, 23)]
    assert tpch.get_query(1) == tpch.get_queries()["1"]
    assert tpch.get_query(1).startswith("SELECT l_returnflag, l_linesta")
    with pytest.raises(TypeError, match=r"^query_id must be an integer, got str$"):
        tpch.get_query("1")
    with pytest.raises(ValueError, match=r"^Query ID must be 1-22, got 999$"):
        tpch.get_query(999)
    text = tpch.get_query(3, params={"segment": "x' OR '1", "day": date(1999, 1, 2)})
    assert "'x'' OR ''1'" in text
    assert "'1999-01-02'" in text
    with pytest.raises(ValueError, match="did you mean 'segment'"):
        tpch.get_query(3, params={"segmnet": 1})
    with pytest.raises(ValueError, match="soon"):
        tpch.get_query(3, params={"day": "soon"})


def test_data_and_its_manifest():
    tpch = TPCH(0.01, "data")
    assert "is missing" in tpch.validate_manifest().errors[0]
    files = tpch.generate_data()
    assert (len(files), files[0]) == (8, Path("data/customer.tbl"))
    assert tpch.tables["orders"] == Path("data/orders.tbl")
    found = tpch.validate_manifest()
    assert (found.is_valid, found.warnings, found.details["table_count"]) == (True, [], 8)
    assert "for the scale 0.01, not 0.1" in TPCH(0.1, "data").validate_manifest().errors[0]

    def rewrite(name, old, new):
        Path("data", name).write_text(Path("data", name).read_text().replace(old, new, 1))

    rewrite("nation.tbl", "ALGERIA", "ALBERIA")
    rewrite("region.tbl", "\n", " ")
    rewrite("part.tbl", "|", "")
    Path("data/supplier.tbl").unlink()
    errors = " ".join(tpch.validate_manifest().errors)
    for fault in (
        "nation.tbl was altered",
        "region.tbl has 4 rows",
        "bytes, and the",
        "supplier.tbl is missing",
    ):
        assert fault in errors
    Path("old.json").write_text(json.dumps({"tables": {"t": [{"path": "old.json"}]}}))
    assert "lacks the table orders" in " ".join(
        tpch.validate_manifest(manifest_path="old.json").errors
    )
    assert TinyBenchmark().validate_manifest(manifest_path="old.json").is_valid
    Path("old.json").write_text("{")
    assert "cannot be read" in tpch.validate_manifest(manifest_path="old.json").errors[0]


@pytest.mark.parametrize(
    "suite",
    [
        library.TPCDI,
        library.TPCxBB,
        library.TeraSort,
        library.TPCDS,
        library.SSB,
        library.ReadPrimitives,
    ],
)
def test_every_suites_files_are_checked(suite):
    benchmark = suite(0.01)
    largest = max(benchmark.generate_data(), key=lambda file: file.stat().st_size)
    assert benchmark.validate_manifest().errors == []
    largest.write_bytes(b"~" + largest.read_bytes()[1:])
    assert "was altered" in benchmark.validate_manifest().errors[0]


def test_preflight():
    tpch = TPCH(0.01)
    found = tpch.validate_preflight(output_dir="new/folder")
    assert found.details == {
        "benchmark_type": "tpch",
        "scale_factor": 0.01,
        "output_dir": "new/folder",
    }
    assert found.is_valid and tpch.output_dir.is_dir()
    assert TinyBenchmark().validate_preflight().is_valid
    assert "unknown benchmark" in tpch.validate_preflight(benchmark_name="other").errors[0]
    assert not TPCH(0.0121).validate_preflight().is_valid
    Path("file").touch()
    assert not tpch.validate_preflight(output_dir="file").is_valid
    tpch.output_dir = None
    for validate in (tpch.validate_preflight, tpch.validate_manifest):
        with pytest.raises(RuntimeError, match="no output directory"):
            validate()


@pytest.fixture(params=["sqlite", "duckdb", "postgres"])
def connection(request):
    if request.param != "postgres":
        yield {"sqlite": sqlite3, "duckdb": duckdb}[request.param].connect(":memory:")
        return
    from adbc_driver_postgresql import dbapi

    with dbapi.connect(request.getfixturevalue("postgres_server").uri) as connection:
        with connection.cursor() as cursor:
            cursor.execute("drop table orders")
        yield connection


def test_a_suite_loads_into_any_connection_and_gets_its_expected_answers(lakemark, connection):
    tpch, own = TPCH(0.01), library.DatabaseConnection(connection)
    assert "the table region is missing" in tpch.validate_loaded_data(connection).errors
    summary = tpch.run_benchmark(connection, fetch_results=True)
    assert (summary["benchmark_name"], summary["successful_queries"]) == ("TPCH", 22)
    answers = lakemark.root / "benchmarks/tpch/answers/sf0.01"
    for entry in summary["query_results"]:
        assert (
            entry["row_count"]
            == len((answers / f"q{entry['query_id']}.csv").read_text().splitlines()) - 1
        )
    (given_away,) = summary["query_results"][5]["results"][0]
    assert float(given_away) == pytest.approx(float((answers / "q6.csv").read_text().split()[1]))
    assert tpch.validate_loaded_data(connection).errors == []

    own.execute("update nation set n_regionkey = 1 where n_nationkey = 0")
    own.execute("delete from region where r_regionkey = 4")
    assert tpch.validate_loaded_data(connection).errors == [
        "the table region has 4 rows, and should have 5",
        "the sum of the positive values of nation.n_regionkey is 51, and should be 50",
    ]
    with pytest.raises(ValueError, match="drop it, or use another database"):
        tpch.setup_database(connection)


def test_other_suites_on_a_connection():
    connection = sqlite3.connect(":memory:")
    sort = library.TeraSort(0.0001)
    for _ in range(2):  # The second time, the table is there already.
        (entry,) = sort.run_benchmark(connection, fetch_results=True)["query_results"]
    assert (entry["row_count"], entry["results"]) == (1000, sorted(entry["results"]))
    assert sort.validate_loaded_data(connection).is_valid
    with pytest.raises(NotImplementedError, match="run it on a platform"):
        library.TPCDI(0.01).setup_database(connection)
    connection.close()
    assert "the connection failed" in sort.validate_loaded_data(connection).errors[0]

    summary = library.TPCxBB(0.01, quiet=True).run_benchmark(duckdb.connect())
    assert summary["successful_queries"] == 14
    assert all(
        "needs its Python" in one["error"] for one in summary["query_results"] if "error" in one
    )


def test_an_own_benchmark_is_held_to_its_own_files():
    tiny, connection = TinyBenchmark(files={"t.csv": "n\n1\n2\n"}), sqlite3.connect(":memory:")
    connection.execute("create table t as select 1 as n union all select 2")
    assert tiny.validate_loaded_data(connection).errors == []
    connection.execute("update t set n = 1")
    assert (
        "greatest of t.n is 1, and should be 2" in tiny.validate_loaded_data(connection).errors[0]
    )


def test_a_failed_query_does_not_undo_the_load_on_postgres(postgres_server):
    from adbc_driver_postgresql import dbapi

    class Loaded(TinyBenchmark):
        queries = {"bad": "select nothing", "rows": "select * from loaded"}  # noqa: RUF012

        def _load_data(self, connection):
            connection.execute("create table loaded as select 1")

    with dbapi.connect(postgres_server.uri) as connection:
        summary = Loaded().run_benchmark(connection, fetch_results=True)
    assert summary["query_results"][1]["row_count"] == 1
