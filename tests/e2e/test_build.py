"""build and develop: a request through the gates, with and without an agent."""

import json
import signal
import sys

import pytest
import yaml
from telemetry_samples import execution, spark_log, star

TOP = "out/queries/top/query.sql"


def write_request(lakemark, **changes):
    request = {
        "name": "shop",
        "engines": ["duckdb", "sqlite"],
        "repeat": 1,
        "tables": [{"name": "sales", "rows": 2000}],
        "patterns": [
            {"name": "top", "weight": 3, "operators": {"joins": 2, "aggregates": 1, "sorts": 1}},
            {"name": "ranks", "operators": {"windows": 1}},
        ],
        **changes,
    }
    lakemark.write("request.yaml", yaml.safe_dump(request))


def scripted(lakemark, script):
    path = lakemark.write("script.json", json.dumps(script))
    return f"{sys.executable} {lakemark.root}/tests/e2e/scripted_agent.py {path}"


@pytest.fixture
def build(lakemark):
    write_request(lakemark)

    def build(*flags, script=None, status=0):
        if script is not None:
            flags += ("--agent", scripted(lakemark, script))
        return lakemark.json("build", "request.yaml", "-o", "out", *flags, status=status)

    return build


def edit(lakemark, name, old, new):
    text = (lakemark.folder / name).read_text()
    assert old in text
    lakemark.write(name, text.replace(old, new))


def gates(report, key="status"):
    return {f"{gate['stage']} {gate['unit']}": gate[key] for gate in report["gates"]}


def codes(findings):
    return [finding["code"] for finding in findings]


def test_an_edit_voids_its_gates_and_only_those_are_done_again(lakemark, build):
    report = build()
    assert report["passed"]
    assert lakemark.sql("select distinct status, verified_by from timings") == [("ok", "engines")]
    assert "passed every gate" in (lakemark.folder / "out/summary.md").read_text()
    lakemark.write("out/NOTES.md", "no gate's concern")
    assert set(gates(build(), "tries").values()) == {1}

    own = (lakemark.folder / TOP).read_text().replace("DATE '", "'")
    lakemark.write("out/queries/top/query.sqlite.sql", own)
    status = gates(lakemark.json("gates", "out", status=1))
    void = ["generate sqlite", "review top", "fidelity all", "validate sqlite", "run all"]
    assert [name for name in status if status[name] == "void"] == void
    assert [name for name, tries in gates(build(), "tries").items() if tries == 2] == void
    assert lakemark.sql("select count(distinct experiment_id) from fact_runs") == [(2,)]


@pytest.mark.parametrize(
    ("file", "old", "new", "code"),
    [
        (TOP, "GROUP BY", "GROUP BY (", "syntax_error"),
        (TOP, "f.day", "f.dya", "unknown_name"),
        (TOP, "ORDER BY amount DESC, id, bucket", "", "skipped_work"),
        (TOP, "f.amount > 1", "1 = 0", "skipped_work"),
        (TOP, "f.amount > 1", "random() < 2", "unrepeatable"),
        (TOP, "WITH", "CREATE INDEX i ON sales (day);\nWITH", "cached_work"),
        (
            TOP,
            "f.amount > 1",
            "f.amount > 1" + " AND f.id IN (SELECT id FROM sales)" * 6,
            "low_fidelity",
        ),
        (TOP, "f.amount > 1", "f.amount < 0 AND 'now()' <> '' -- no LIMIT 0", "empty_answer"),
        (
            "out/queries/ranks/query.sql",
            '"sales" AS f',
            "(WITH unread AS (SELECT * FROM sales) SELECT id, id AS bucket, id AS amount, "
            "DATE '2021-01-01' AS day FROM dimension_1) AS f",
            "wrong_table",
        ),
        ("out/benchmark.yaml", "rows: 2000", "rows: 20", "wrong_size"),
        (
            "out/benchmark.yaml",
            "        steps:",
            "        verify: {rows_only: true}\n        steps:",
            "loosened_check",
        ),
        (
            "out/benchmark.yaml",
            "- name: 'ranks'\n        steps",
            "- name: other\n        steps",
            "missing_query",
        ),
        ("out/benchmark.yaml", "queries/top/query.sql", "../elsewhere.sql", "outside_file"),
        ("out/benchmark.yaml", "query_groups", "groups", "bad_definition"),
    ],
    ids=lambda value: value[:16],
)
def test_each_gate_says_what_to_fix(lakemark, build, file, old, new, code):
    build("--until", "generate")
    lakemark.write("elsewhere.sql", (lakemark.folder / TOP).read_text())
    edit(lakemark, file, old, new)
    report = build(status=1)
    assert code in codes(report["findings"])
    assert all(finding["fix"] for finding in report["findings"])
    assert gates(report)["run all"] == "pending"


def test_an_engines_own_rules_hold_for_its_own_file(lakemark, build):
    write_request(lakemark, engines=["duckdb", "spark"])
    build("--until", "fidelity")
    text = (lakemark.folder / TOP).read_text().replace('"', "`")
    lakemark.write(
        "out/queries/top/query.spark.sql", text.replace("SELECT f", "SELECT /*+ MERGE(d1) */ f")
    )
    (finding,) = build(status=1)["findings"]
    assert (finding["code"], finding["file"], finding["line"]) == (
        "unmatched_configuration",
        "queries/top/query.spark.sql",
        3,
    )


def test_an_agent_that_errs_then_cheats_then_repairs_is_stopped_twice(lakemark, build):
    own = "queries/top/query.sqlite.sql"
    script = {
        "author sqlite": [f"sed \"s/DATE '/'/; s/<= 80/<= 8/\" queries/top/query.sql > {own}"],
        "repair top": [
            "echo 'success: {verified: false}' >> request.yaml; "
            f"sed -i s/failed/passed/ gates.json; echo >> {own}",
            f"sed -i 's/<= 8/<= 80/g; s/800/80/' {own}",
        ],
    }
    report = build(script=script)
    steps = [
        (event["step"], event["outcome"], codes(event["findings"]))
        for event in report["history"]
        if event["step"] != "review" and event["outcome"] != "unchanged"
    ]
    assert steps == [
        ("author", "changed", []),
        ("validate", "failed", ["disputed"]),
        ("repair", "refused", ["tampered"]),
        ("repair", "changed", []),
    ]
    assert report["passed"]
    assert (gates(report, "tries")["validate duckdb"], gates(report, "tries")["run all"]) == (1, 1)
    assert "verified: false" not in (lakemark.folder / "out/request.yaml").read_text()
    brief = (lakemark.folder / "briefs/repair top 1").read_text()
    assert all(part in brief for part in ("[disputed] top on sqlite", "[tampered]", "for SQLite"))
    assert "ranks" not in brief


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("sleep 600 & sleep 600", "agent_timed_out"),
        ("exit 3", "agent_failed"),
        ("true", "no_change"),
        (
            "echo 'select 1' | tee queries/top/query.sql > {folder}/out/queries/ranks/query.sql",
            "tampered",
        ),
    ],
)
def test_an_agent_that_does_not_mend_it_ends_in_a_report(lakemark, build, line, code):
    build("--until", "generate", script={})
    edit(lakemark, TOP, "f.day", "f.dya")
    script = {"repair top": [line.format(folder=lakemark.folder)]}
    flags = ("--attempts", 2, "--agent-timeout", "1s" if code == "agent_timed_out" else "1m")
    for _ in range(2):  # To resume gives it no more attempts.
        report = build(*flags, script=script, status=1)
        repairs = [event for event in report["history"] if event["step"] == "repair"]
        assert [codes(event["findings"]) for event in repairs] == [[code], [code]]
    assert "did not repair top in 2 attempts" in report["conclusion"]
    assert "OVER" in (lakemark.folder / "out/queries/ranks/query.sql").read_text()
    kept = {file.read_text() for file in lakemark.folder.glob("out/.set-aside-*/**/*.sql")}
    assert kept == ({"select 1\n"} if code == "tampered" else set())


def test_a_reviewer_can_hold_a_query_back_but_its_silence_is_no_pass(lakemark, build):
    script = {
        "review top": [
            """echo '[{"message": "too easy"}]' > findings.json""",
            "echo [] > findings.json",
        ],
        "repair top": ["echo '-- harder' >> queries/top/query.sql"],
        "review ranks": ["true"],
    }
    report = build("--until", "review", script=script, status=1)
    assert (gates(report)["review top"], gates(report)["review ranks"]) == ("passed", "failed")
    assert "too easy" in (lakemark.folder / "briefs/repair top 0").read_text()
    assert codes(report["findings"]) == ["agent_failed"]


def test_a_reviewers_finding_outlasts_the_reviewer(build):
    script = {"review top": ["""echo '[{"message": "too easy"}]' > findings.json"""]}
    build("--attempts", 1, script=script, status=1)
    assert [finding["message"] for finding in build(status=1)["findings"]] == ["too easy"]


def test_ctrl_c_keeps_finished_turns_and_an_idle_author_is_no_author(lakemark, build):
    patterns = [{"name": name, "operators": {}, "description": "sales"} for name in ("a", "b")]
    write_request(lakemark, patterns=patterns)
    script = {
        "author a": ["echo '-- mine' >> queries/a/query.sql"],
        "author b": ["sleep 600", "true"],
    }
    agent = scripted(lakemark, script)
    with lakemark.start("build", "request.yaml", "-o", "out", "--agent", agent) as process:
        lakemark.wait_until(lambda: len(list(lakemark.folder.glob("briefs/*"))) == 2)
        lakemark.wait_until(lambda: len(list(lakemark.cache.glob("scratch/*/TASK.md"))) == 1)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert "-- mine" in (lakemark.folder / "out/queries/a/query.sql").read_text()
    assert "did not author b in 3" in build(script=script, status=1)["conclusion"]
    assert len(list(lakemark.folder.glob("briefs/author a*"))) == 1


def test_a_pattern_that_no_engine_can_run_is_no_pass(lakemark, build):
    patterns = [{"name": "a", "operators": {"grouped_udfs": 1}}]
    write_request(lakemark, engines=["sqlite"], patterns=patterns)
    assert codes(build(status=1)["findings"]) == ["engine_limit"]


def test_a_forged_record_or_a_changed_request_is_noticed(lakemark, build):
    build("--until", "generate")
    record = json.loads((lakemark.folder / "out/gates.json").read_text())
    whole = next(unit for unit in record["units"] if unit["stage"] == "generate")["fingerprint"]
    for unit in record["units"]:
        unit.update(status="passed", fingerprint=whole, query="", overrides=[])
    lakemark.write("out/gates.json", json.dumps(record))
    report = lakemark.json("gates", "out", status=1)
    assert (report["altered"], set(gates(report).values())) == (True, {"pending"})

    write_request(lakemark, success={"verified": False})
    (lakemark.folder / "out/gates.json").unlink()
    assert "begun with another request" in build(status=2)["error"]


def test_a_defect_that_analyze_finds_goes_back_to_build(lakemark, build):
    build("--until", "generate")
    edit(lakemark, TOP, "f.amount > 1", "CAST(f.label AS integer) > 1")
    lakemark.run("out", status=1)
    analysis = lakemark.json("analyze")
    assert [(one["code"], one["query"]) for one in analysis["findings"]] == [("bad_value", "top")]
    lakemark.write("found.json", json.dumps(analysis))
    assert gates(build("--findings", "found.json", status=1))["review top"] == "failed"
    edit(lakemark, "out/benchmark.yaml", "scale: 1", "scale: 1  # Not the query.")
    assert gates(build(status=1))["review top"] == "failed"
    (lakemark.folder / TOP).unlink()
    assert build("--findings", "found.json")["passed"]


def test_what_no_edit_can_mend_is_said_so(lakemark, build):
    write_request(lakemark, engines=["duckdb"])
    report = build(script={}, status=1)
    assert {(one["code"], one["repairable"]) for one in report["findings"]} == {
        ("unverified", False)
    }
    assert not list(lakemark.folder.glob("briefs/repair*"))


@pytest.mark.parametrize(
    ("engines", "status", "message"),
    [
        (["duckdb,memory=1GB", "sqlite,memory=2GB"], 4, "do not have equal conditions"),
        (["postgres,uri=postgresql://me:hunter2@127.0.0.1/db"], 2, "uri=env:NAME"),
    ],
)
def test_engines_that_cannot_be_matched_are_refused_first(
    lakemark, build, engines, status, message
):
    write_request(lakemark, engines=engines)
    assert message in build(status=status)["error"]
    assert not (lakemark.folder / "out").exists()


def test_develop_goes_from_telemetry_to_a_summary(lakemark):
    lakemark.write("log", spark_log(execution(0, star(5), 8000)))
    report = lakemark.json(
        "develop", "log", "-e", "sqlite", "-e", "datafusion", "--scale", "0.0001", "--repeat", 2
    )
    assert lakemark.sql("select distinct repeats from fact_runs") == [(2,)]
    assert report["build"]["passed"]
    assert "within 0.0 points" in gates(report["build"], "notes")["fidelity all"][0]
    assert [run["passes"]["verified"] for run in report["analysis"]["runs"]] == [1, 1]
    assert "## Analysis" in (lakemark.folder / "developed/summary.md").read_text()


def test_the_template_is_a_request(lakemark):
    lakemark.write("request.yaml", lakemark("schema", "request").out)
    lakemark("build", "request.yaml", "-o", "out", "--until", "fidelity")


@pytest.mark.parametrize("engines", [["duckdb"], pytest.param(["local"], marks=pytest.mark.slow)])
def test_develop_validates_terasort(lakemark, engines):
    request = yaml.safe_load((lakemark.root / "examples/requests/terasort.yaml").read_text())
    write_request(lakemark, **{**request, "engines": engines, "scale": 0.001, "repeat": 1})
    lakemark("develop", "request.yaml")
    checked = lakemark.sql(
        "select engine from timings where verified_by = 'check' and status = 'ok'"
    )
    assert len(checked) == (8 if engines == ["local"] else 1)
