"""What `analyze` makes of failures and slowdowns."""

import pytest
from histories import History

FINE = {"a": 1, "b": 20, "c": 3, "d": 4}
FAULTS = {
    "unknown_name": "select missing from t",
    "unknown_function": "select no_such_function(x) from t",
    "bad_value": "select cast(word as integer) from t",
}


def analysis(lakemark, *arguments):
    [run] = lakemark.json("analyze", *arguments)["runs"]
    return run


def codes(run):
    return {one["code"]: one["queries"] for one in run["recommendations"]}


def test_last_night_against_its_history(lakemark):
    history = History(lakemark)
    for day in range(12):
        history.add({"times": FINE | {"a": 5 if day == 11 else 1}})
    times = {"a": 3, "b": 30, "c": "out_of_memory", "d": 4}
    history.add({"times": times, "plans": {"a": "loop"}, "engine_version": "2.0"})
    run = analysis(lakemark)
    assert (run["passes"]["ok"], run["passes_before"]["ok"]) == (3, 4)
    assert [(one["query"], one["code"], one["new"]) for one in run["failures"]] == [
        ("c", "out_of_memory", True)
    ]
    # The spike of the night before is not what it is held against.
    assert [
        (one["query"], round(one["seconds_lost"]), one["step"], one["phase"], one["codes"])
        for one in run["slowdowns"]
    ] == [
        ("b", 10, 2, "execute", ["version_changed"]),
        ("a", 2, 2, "execute", ["plan_changed", "version_changed"]),
    ]
    assert list(codes(run)) == ["out_of_memory", "version_changed", "plan_changed"]
    assert "preserve_insertion_order" in run["recommendations"][0]["action"]
    last_line = lakemark("analyze", "latest").out.splitlines()[-1]
    for words in ("c did not pass (out of memory)", "b, a lost 1", "version: 1.0 → 2.0"):
        assert words in last_line
    assert codes(analysis(lakemark, "day005")) == {}


def test_a_run_with_other_compute_says_so(lakemark):
    history = History(lakemark)
    history.add({"times": FINE})
    assert analysis(lakemark)["against"] is None
    history.add({"times": {query: 2 * time for query, time in FINE.items()}, "cpus": 1})
    run = analysis(lakemark)
    assert list(codes(run)) == ["compute_changed"]
    assert run["conclusion"].startswith("Under unequal conditions")


def test_a_shift_that_began_earlier_is_still_reported(lakemark):
    history = History(lakemark)
    for day in range(20):
        history.add({"times": FINE | {"c": 3.4 if day >= 10 else 3}})
    assert "c has been slower since day010-1" in analysis(lakemark)["conclusion"]
    [slowdown] = analysis(lakemark, "day010")["slowdowns"]
    assert slowdown["lasting"] and slowdown["codes"] == ["unexplained"]


def test_a_real_spill_and_a_real_change_of_plan(lakemark):
    sort = (
        "select count(*) from (select md5(g::text) from generate_series(1, 300000) g order by 1) s"
    )
    definition = lakemark.define({"sort": sort})
    lakemark.run(definition, "postgres,work_mem=200MB", "postgres,work_mem=64kB")
    roomy, tight = lakemark.executions("written_bytes")
    assert roomy[0] + (8 << 20) < tight[0]

    definition = lakemark.define({"a": "select x from t where x > 1"}, {"t": "x\n1\n2\n"}, name="p")
    for engine in ("duckdb", "duckdb,disabled_optimizers=filter_pushdown"):
        lakemark.run(definition, engine)
    assert [change["kind"] for change in analysis(lakemark)["changes"]] == ["setting", "plan"]


def test_a_plan_with_random_ids_is_no_change(lakemark):
    top = "select x from t order by x desc limit 1"
    lakemark.run(lakemark.define({"a": top}, {"t": "x\n1\n2\n"}), "polars", "polars")
    assert lakemark.sql("select count(distinct fingerprint) from ext_plans") == [(1,)]


@pytest.mark.parametrize(
    "engine",
    [
        *("duckdb", "sqlite", "postgres", "datafusion", "polars", "sail"),
        *(pytest.param(name, marks=pytest.mark.slow) for name in ("chdb", "spark")),
    ],
)
def test_each_engines_errors_get_the_same_codes(lakemark, engine):
    queries = {}
    for code, sql in FAULTS.items():
        # Its own file, so that the engine gets the text, and not the translator.
        lakemark.write(f"{code}.sql", "select 1")
        lakemark.write(f"{code}.{engine}.sql", sql)
        queries[code] = {"steps": [{"sql": "select 0"}, {"sql_file": f"{code}.sql"}]}
    if engine in ("sqlite", "chdb"):  # Their casts give 0 or NULL, and no error.
        del queries["bad_value"]
    if engine in ("polars", "sail"):  # To them it is unsupported, and no error.
        del queries["unknown_function"]
    lakemark.run(lakemark.define(queries, {"t": "x,word\n1,one\n"}), engine, status=1)
    failures = analysis(lakemark)["failures"]
    assert {(one["query"], one["code"], one["step"]) for one in failures} == {
        (code, code, 2) for code in queries
    }, failures


def test_an_engine_of_your_own_brings_its_advice(lakemark):
    lakemark.run(
        lakemark.define({"a": "select cast('flux too high' as integer)"}), lakemark.stub(), status=1
    )
    assert list(codes(analysis(lakemark))) == ["engine_error"]
    lakemark.write("stub/advice.yaml", "overflow: {match: flux too, advice: Lower it.}\n")
    [advice] = analysis(lakemark)["recommendations"]
    assert advice == {"code": "overflow", "queries": ["a"], "action": "Lower it."}
    lakemark.write("stub/advice.yaml", "overflwo: {match: flux}\n")
    assert "advice.yaml:1" in lakemark("analyze", status=2).err
