"""A time counts only if the conditions were equal."""

import os

import pytest
import yaml

TWO_CPUS = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two CPUs")


def test_engines_take_turns_in_an_order_that_flips(lakemark):
    definition = lakemark.define({"a": "select 1", "b": "select 2"})
    lakemark.run(definition, "duckdb,label=x", "sqlite,label=y", flags="--repeat 2")
    order = " ".join(query + side for query, side in lakemark.executions("query, engine_label"))
    assert order == "ax ay bx by ay ax by bx"


def test_engines_that_do_not_fit_together_run_in_blocks(lakemark, abc):
    lakemark.run(abc)
    [(memory,)] = lakemark.sql("select machine_memory_bytes from dim_environment")
    lakemark.run(abc, "duckdb", "sqlite", flags=f"--memory {memory * 2 // 3}")
    assert lakemark.executions("engine, verified_by, schedule") == [
        (engine, "engines", "blocks") for engine in ("duckdb", "sqlite") for _ in "abc"
    ]


@TWO_CPUS
def test_unequal_threads_and_types_are_refused_before_launch(lakemark):
    tables = {"t": {"csv": "f\n0.5\n", "columns": {"f": "double"}}}
    definition = lakemark.define({"q": "select f from t"}, tables)
    narrow = lakemark.stub(name="a", types={"double": "FLOAT"}) + ",threads=1"
    wide = lakemark.stub("slow_start", name="b") + ",threads=2"

    refusal = lakemark.run(definition, narrow, wide, flags="--format native", status=4).err
    assert "threads: a has 1, and b has 2" in refusal
    assert "the type of t.f: a has float, and b has double" in refusal
    assert list(lakemark.folder.glob("*.log")) == []

    result = lakemark.run(definition, narrow, wide, flags="--format native --allow-unequal")
    assert result.out.splitlines()[-1].startswith("Under unequal conditions")
    assert [len(run["unequal"]) for run in lakemark.json("runs")] == [2, 2]
    assert lakemark.sql(
        "select seconds >= 0.3 from fact_steps join fact_runs using (run_id) "
        "where engine = 'b' and phase = 'startup'"
    ) == [(True,)]


@TWO_CPUS
def test_a_difference_within_one_engine_is_the_experiment(lakemark):
    settings = "select current_setting('threads') < 3"
    definition = lakemark.define({"q": settings}, dialect="duckdb")
    lakemark.run(definition, "duckdb,threads=1", "duckdb,threads=2")
    assert lakemark.sql(
        "select engine_label, read_back['threads'], len(unequal) "
        "from fact_runs join dim_deployment using (deployment_id) order by position"
    ) == [("duckdb,threads=1", "1", 0), ("duckdb,threads=2", "2", 0)]


def test_threads_memory_and_time_zone_reach_the_engines(lakemark):
    query = {"sql": "select extract(hour from t) from times", "expect": "hour\n21\n"}
    tables = {"times": "t\n2024-03-01 12:00:00+00\n"}
    definition = lakemark.define({"q": query}, tables, time_zone="Asia/Tokyo")
    lakemark.run(definition, "duckdb", "postgres", flags="--cpus 1 --memory 256MiB")
    assert lakemark.sql("select read_back from dim_deployment order by engine") == [
        ({"memory": memory, "threads": "1", "time_zone": "Asia/Tokyo"},)
        for memory in ("256.0 MiB", "268435456")
    ]
    assert "cannot be set to Asia/Tokyo" in lakemark.run(definition, "sqlite", status=4).err


def test_a_setting_that_is_accepted_but_not_applied_is_refused(lakemark, abc):
    refusal = lakemark.run(
        abc, lakemark.stub("ignores_settings"), flags="--memory 256MiB", status=4
    )
    assert "memory: stub was set to 256MiB, but reads back" in refusal.err
    assert "journal_mode" in lakemark.run(abc, "sqlite,journal_mode=quick", status=4).err
    for engine in ("duckdb", "sqlite", "postgres"):
        assert "no_such" in lakemark.run(abc, f"{engine},no_such=1", status=2).err
    assert lakemark.json("runs") == []


def test_an_engine_that_lacks_rows_is_refused(lakemark):
    definition = lakemark.define({"q": "select 1"}, {"t": "x\n1\n2\n"})
    refusal = lakemark.run(definition, lakemark.stub("drops_a_row"), status=4)
    assert "stub has 1 row of t, and the dataset has 2" in refusal.err


def test_a_result_cache_never_gives_a_plain_median(lakemark, abc):
    result = lakemark.run(abc, "sqlite", lakemark.stub("cache"), flags="--warmup 1 --repeat 3")
    assert "cached?" in next(line for line in result.out.splitlines() if line.startswith("b "))
    assert lakemark.json("show")["comparisons"][0]["left_out"] == ["b"]


def test_a_result_cache_is_marked_before_the_run_ends(lakemark, abc):
    process = lakemark.start("run", abc, "-e", lakemark.stub("cache"), "--repeat", 100_000)
    lakemark.wait_until(lambda: lakemark.journal().count('"judged":true') > 12)
    process.kill()
    process.communicate()
    lakemark.wait_until(lambda: not lakemark.processes())
    marks = "select distinct caveat from timings where query = 'b' and seconds is not null"
    assert lakemark.sql(marks) == [("suspected_result_cache",)]


def test_cold_restarts_and_flushes_before_each_first_try_only(lakemark):
    definition = lakemark.define({"a": "select 1", "c": "select 2"})
    result = lakemark.run(definition, lakemark.stub(), flags="--cold --repeat 3")
    assert lakemark.stub_log() == [
        *["start"],
        *["start", "flush", "run a", "run a", "run a"],
        *["start", "flush", "run c", "run c", "run c"],
    ]
    # Files on tmpfs cannot leave memory, and then the run must say so.
    cold = "was not cold" not in result.out
    assert lakemark.executions("cold") == [(cold,), (False,), (False,)] * 2


def test_a_run_that_cannot_be_cold_is_not_labelled_cold(lakemark, abc):
    result = lakemark.run(abc, lakemark.stub(runner="batch"), flags="--cold")
    assert set(lakemark.executions("cold")) == {(False,)}
    assert "was not cold" in result.out


def test_a_load_is_never_the_last_thing_before_a_cold_try(lakemark):
    definition = lakemark.define({"a": "set threads = 1; select 1"}, dialect="duckdb")
    content = yaml.safe_load(definition.read_text())
    content["query_groups"].append(
        {"name": "next", "queries": [{"name": "c", "steps": [{"sql": "select 2"}]}]}
    )
    definition.write_text(yaml.safe_dump(content))
    lakemark.run(definition, lakemark.stub(), flags="--cold --format native")
    assert lakemark.stub_log()[-5:] == ["run a", "start", "start", "flush", "run c"]


@TWO_CPUS
def test_an_engines_own_setting_cannot_quietly_change_its_threads(lakemark, abc):
    refusal = lakemark.run(abc, "duckdb", "postgres,max_parallel_workers=0", status=4)
    assert "threads: postgres" in refusal.err
    varied = lakemark.run(abc, "postgres", "postgres,max_parallel_workers=0")
    assert "reads back 1; that is taken to be the effect of its settings" in varied.out
    assert "postgres: has jit=off" in lakemark.run(abc, "postgres,jit=off").out
