"""--vary: the grid, its control, its second measurement, its budget and resuming."""

import signal

import pytest
from lakes import guide

pytestmark = pytest.mark.long

QUICK = ["--queries", "6", "--warmup", "0", "--repeat", "1"]


def test_the_guide(lakemark):
    grid, report, scaling = guide(lakemark, "tuning.md")
    text = grid()
    assert "6 settings of cpus and memory" in text
    assert "measured again" in text.splitlines()[-1]
    batches = lakemark.sql(
        "select sweep_stage, count(*), arg_min(varied['cpus'] || varied['memory'], position), "
        "max(repeats) from fact_runs group by sweep_batch, sweep_stage order by sweep_batch"
    )
    assert batches == [("grid", 4, "164MB", 5), ("grid", 3, "164MB", 5), ("again", 3, "164MB", 15)]
    assert lakemark.sql(
        "select distinct varied['cpus'] = cpus::text "
        "from fact_runs join dim_compute using (compute_id)"
    ) == [(True,)]
    assert text in lakemark("show").out
    assert lakemark.json("regressions") == []
    report()
    assert "times as long at scale 0.02 as at 0.01" in scaling()


def test_the_best_is_that_of_the_second_measurement(lakemark):
    work = "select count(*) from (select md5(range::text) from range(200000))"
    definition = lakemark.define({"q": work}, dialect="duckdb")
    vary = ["--vary", "disabled_optimizers=unused_columns,top_n", "--repeat", "3"]
    report = lakemark.json("run", definition, *vary)
    [contest] = report["sweep"]["contests"]
    assert contest["best"] == {"engine": "duckdb", "disabled_optimizers": "top_n"}
    assert contest["against"][0]["samples"] == 9
    assert len(report["runs"]) == 4


def test_a_setting_that_fails_a_query_cannot_win(lakemark):
    queries = {"a": "select 1", "b": "select range from range(3) order by 'a'"}
    definition = lakemark.define(queries, dialect="duckdb")
    vary = ["--vary", "order_by_non_integer_literal=false,true", "--repeat", "1"]
    sweep = lakemark.json("run", definition, *vary, status=1)["sweep"]
    assert [point["fault"] for point in sweep["points"]] == ["b: error", None]
    assert sweep["contests"][0]["best"]["order_by_non_integer_literal"] == "true"


def test_formats_and_engines_are_kept_apart(lakemark):
    engines = ["-e", "duckdb", "-e", "sqlite"]
    report = lakemark.json("run", "tpch", *QUICK, *engines, "--vary", "cpus=1,2")
    assert {run["format"] for run in report["runs"]} == {"native"}
    assert len(report["sweep"]["contests"]) == 2
    report = lakemark.json("run", "tpch", *QUICK, "--vary", "format=parquet,csv")
    assert [run["format"] for run in report["runs"]] == ["parquet", "csv"] * 2


def test_an_interrupted_sweep_goes_on_where_it_stopped(lakemark):
    definition = lakemark.define({"q": "select count(*) from range(30000000)"}, dialect="duckdb")
    command = ["run", definition, "--vary", "memory=100MB,200MB,300MB,400MB", "--at-once", 2]
    process = lakemark.start(*command)
    lakemark.wait_until(
        lambda: list(lakemark.store.glob("fact_runs/*")) and "fact_queries" in lakemark.journal()
    )
    process.send_signal(signal.SIGINT)
    assert "not finished" in process.communicate()[0]
    assert process.returncode == 130
    assert lakemark.json("run", "--resume")["sweep"]["finished"]
    assert lakemark.sql(
        "select count(distinct sweep_id), count(distinct experiment_id), max(sweep_batch), "
        "list(distinct status) from fact_runs"
    ) == [(1, 4, 4, ["ok"])]
    assert "nothing to resume" in lakemark(*command, "--resume", status=2).err


def test_a_grid_that_cannot_be_run_says_so_before_it_starts(lakemark):
    for flags, words in {
        "--vary scale=0.01,100 --budget 5s": "would take about",
        "--vary cpus=1,9999": "more than this machine's",
        "--vary scale=0.01,-1": "above 0",
        "--vary cpus=1,1": "1 is there twice",
        "--vary cpus": "KEY=a,b,c",
        "--vary cpus=1,2 --cpus 1": "give it once",
        "--vary cpus=1,2 --baseline a=b": "cannot go with --vary",
        "--vary format=csv,delta": "takes only",
        "--vary thraeds=1,2": "thraeds",
        "--vary s3_secret_access_key=a,b": "a secret cannot be varied",
        "--at-once 2": "goes with --vary",
        " ".join(f"--vary {key}=1,2,3,4,5,6" for key in "abcd"): "at most 1,000",
    }.items():
        assert words in lakemark("run", "tpch", *flags.split(), status=2).err, flags
    assert lakemark.json("runs") == []


def test_a_setting_that_the_engine_ignores_is_named(lakemark):
    said = lakemark("run", "tpch", *QUICK, "-e", "sqlite", "--vary", "cpus=1,2").out
    assert "uses 1 thread at most" in said
    said = lakemark(
        "run", "tpch", *QUICK, "-e", "sqlite", "--vary", "page_size=1000,3000", status=4
    )
    assert "page_size" in said.err
    assert "reads back" in said.err
