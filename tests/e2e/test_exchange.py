"""BenchBox's results in, tables out, and a store with damaged files."""

import csv
import json

import pyarrow.parquet
import pytest
from histories import History

GATE = ("--fail-on-regression", "5%")


def result(failed=(), left_out=(), rows=5, memory="8GB"):
    """Shaped as BenchBox writes it: warm-ups among the rows, and `stream` mirroring `iter`."""
    executions = [
        {"id": query, "iter": turn, "stream": turn, "ms": 900 if turn == 0 else 100 + turn}
        | {"rows": 0 if query in failed else rows, "test_type": "power"}
        | {"run_type": "measurement" if turn else "warmup"}
        | {"status": "FAILED" if query in failed else "SUCCESS"}
        for turn in range(4)
        for query in ("10", "Q2", "1a")
        if query not in left_out
    ]
    error = {"phase": "query", "type": "Out of Memory Error", "message": "no room at db://u:pw9@h"}
    config = {"memory_limit": memory, "password": "hunter2", "options": "pwd=hunter2"}
    return {
        "result_schema_version": "2.3",
        "run": {"id": "ab12", "timestamp": "2025-03-01T12:00:00.5", "streams": 4},
        "benchmark": {"id": "tpch", "name": "TPC-H", "scale_factor": 0.1},
        "platform": {"name": "DuckDB", "version": "1.5.6", "config": config},
        "summary": {"queries": {"total": 9}},
        "queries": [*executions, {"id": "load", "run_type": "metadata"}],
        "errors": [{"query_id": query, **error} for query in failed],
    }


def save(lakemark, name, content, **style):
    return lakemark.write(name, json.dumps(content, **style))


def test_a_result_is_imported_once_as_unverified(lakemark):
    save(lakemark, "in/one.json", result())
    save(lakemark, "in/one.plans.json", {})
    save(lakemark, "in/resaved.json", result(), sort_keys=True, indent=2)
    lakemark("import", "in", "--label", "from=them")
    assert "already" in lakemark("import", *lakemark.folder.glob("in/*")).err
    assert lakemark.sql(
        "select query, list(seconds order by iteration), any_value(verified_by), "
        "any_value([engine, origin, labels['from']]) from timings group by all order by 1"
    ) == [
        (query, [0.101, 0.102, 0.103], "none", ["duckdb", "benchbox", "them"])
        for query in ("q10", "q1a", "q2")
    ]
    assert "unverified" in lakemark("runs").out
    assert "hunter2" not in lakemark("sql", "from fact_runs").out


@pytest.mark.parametrize(
    ("changes", "status", "said"),
    [
        ({}, 0, "The gate passed"),
        ({"failed": ["Q2", "10"], "memory": "24MB"}, 1, "a new failure in q2, q10"),
        ({"left_out": ["1a"]}, 3, "no time for q1a"),
        ({"rows": 4}, 5, "a wrong answer in q1a, q2, q10"),
    ],
)
def test_result_files_go_through_the_gate(lakemark, changes, status, said):
    files = save(lakemark, "a.json", result()), save(lakemark, "b.json", result(**changes))
    text = lakemark("compare", *files, *GATE, status=status).out
    assert said in text.splitlines()[-1] and "unverified" in text and "pw9" not in text
    assert not lakemark.store.exists()


def test_known_defects_take_the_times_away(lakemark):
    save(lakemark, "a.manifest.json", {"known_defects": ["wrong data"]})
    lakemark("import", save(lakemark, "a.json", result()))
    assert lakemark.sql("select distinct status, seconds from timings") == [("disputed", None)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (json.dumps(result())[:700], "cut short"),
        ("", "empty"),
        ("query,ms\n1,2\n", "not JSON"),
        ('{"name": "a package"}', "not a whole BenchBox result"),
        ("[1, 2]", "not a whole BenchBox result"),
        ("[" * 100_000 + "]" * 100_000, "levels deep"),
        (json.dumps(result() | {"result_schema_version": "3.0"}), "schema 2"),
        (json.dumps(result() | {"queries": []}), "no execution"),
        (json.dumps(result()).replace('"ms": 103', '"ms": "slow"'), "queries[9].ms"),
        (json.dumps(result()).replace('"ms": 103', '"ms": 1e999'), "not JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_cut_or_foreign_file_is_refused_whole(lakemark, text, said):
    files = save(lakemark, "good.json", result()), lakemark.write("bad.json", text)
    for command in ("import", "compare"):
        error = lakemark(command, *files, status=2).err
        assert "bad.json" in error and said in error
    assert not lakemark.store.exists()


def test_every_format_holds_the_same_rows_and_no_formula(lakemark):
    history = History(lakemark)
    names = ["=1+1", "+a", "-b", "@c", " =d", 'plain, "quoted"\nname']
    history.add({"times": {"old": 1}}, repeats=1)
    history.add({"times": dict.fromkeys(names, 2), "labels": {"k": "=v"}}, repeats=1)
    for format in ("csv", "json", "parquet"):
        [file] = lakemark.json("export", "latest", "--output", f"out/t.{format}")
        assert (file["table"], file["rows"]) == ("timings", len(names))
    out = lakemark.folder / "out"
    rows = json.loads((out / "t.json").read_text())
    table = pyarrow.parquet.read_table(out / "t.parquet")
    cells = list(csv.DictReader((out / "t.csv").open(newline="")))
    assert [row["query"] for row in rows] == table["query"].to_pylist() == names
    assert [row["query"] for row in cells] == ["'" + name for name in names[:-1]] + names[-1:]
    assert [float(row["seconds"]) for row in cells] == [row["seconds"] for row in rows]
    assert json.loads(cells[0]["labels"]) == rows[0]["labels"] == {"k": "=v"}

    files = lakemark.json("export", "day000", "--output", "all", "--format", "parquet")
    counts = {file["table"]: file["rows"] for file in files}
    assert (counts["fact_runs"], counts["dim_query"], counts["fact_steps"]) == (1, 1, 2)
    assert lakemark.json("export", "-o", "runs.csv", "--table", "fact_runs")[0]["rows"] == 2
    for flags, said in {
        "-o x.xlsx": "not csv, parquet or json",
        "-o x.csv --format json": "is named",
        "-o x.csv --table fact_run": "did you mean",
        "-o .lakemark/fact_runs/x.parquet": "inside the store",
    }.items():
        assert said in lakemark("export", *flags.split(), status=2).err


@pytest.mark.parametrize("table", ["fact_runs", "fact_queries", "fact_steps", "ext_plans"])
def test_a_damaged_file_is_named_and_the_other_runs_open(lakemark, table):
    history = History(lakemark)
    for _ in range(3):
        history.add({"times": {"a": 1}})
    lakemark("sql", "select 1")
    file = lakemark.store / table / "day001.parquet"
    file.write_bytes(file.read_bytes()[:-20])
    result = lakemark("sql", f"select distinct run_id from {table} order by 1")
    assert result.out.split() == ["run_id", "day000-1", "day002-1"]
    assert f"{table}/day001.parquet: the file is damaged" in result.err
    for command in ("runs", "regressions", "analyze", "report", "compare day000 day002"):
        lakemark(*command.split())
    if table in ("fact_runs", "fact_queries"):
        assert "day001.parquet" in lakemark("show", "day001-1", status=2).err


def test_a_damaged_dimension_costs_no_run(lakemark):
    history = History(lakemark)
    runs = [history.add({"times": {"a": 1}, "data": data}) for data in ("d", "d", "e")]
    lakemark("runs")
    for file in lakemark.store.glob("dim_*/*"):
        file.write_text("oops")
    assert "is damaged" in lakemark("compare", *runs[:2]).err
    lakemark("compare", *runs[1:], status=4)
