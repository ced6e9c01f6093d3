"""Lasting shifts, in the store and in files."""

import subprocess

import pytest
import yaml
from histories import History

FINE = {"a": 1, "b": 2, "c": 3, "d": 4}
STEADY = [100, 101, 99] * 10


def shifts(lakemark, *flags):
    found = lakemark.json("regressions", *flags)
    return [(one["query"] or one["series"], one["index"], round(one["change"], 1)) for one in found]


def test_shifts_at_one_run_are_one_event_that_names_what_changed(lakemark):
    history = History(lakemark)
    for day in range(16):
        side = {"times": FINE | {"d": 9 if day == 4 else 4}, "labels": {"commit": f"c{day}"}}
        if day >= 10:
            side["times"] = FINE | {"a": 2, "c": "error" if day == 13 else 4.5}
            side.update(engine_version="2.0", engine_label="duckdb@2.0", cpu="two")
            side.update(settings={"jit": "off"}, plans={"a": "loop"})
        history.add(side, {"engine": "sqlite", "times": FINE})
    found = lakemark.json("regressions")
    assert shifts(lakemark) == [("a", 10, 1.0), ("c", 10, 0.5)]
    assert {(one["event"], one["run_id"]) for one in found} == {(found[0]["event"], "day010-1")}
    assert [change["text"] for change in found[0]["changes"]] == [
        "machine CPU: one → two",
        "duckdb version: 1.0 → 2.0",
        "setting jit: not set → off",
        "label commit: c9 → c10",
        "the plan of a changed",
    ]
    assert "2 of 4 queries slower" in lakemark("regressions", "--fail-on-regression", status=3).out
    assert shifts(lakemark, "--threshold", "60%") == [("a", 10, 1.0)]

    assert "no event" in lakemark("regressions", "--acknowledge", "nope", status=2).err
    for _ in range(2):
        lakemark("regressions", "--acknowledge", found[0]["event"], "--note", "agreed")
    assert lakemark.sql("select note from dim_acknowledgement") == [("agreed",)]
    history.add(side)
    lakemark("regressions", "--fail-on-regression")
    assert shifts(lakemark) == []
    assert [one["note"] for one in lakemark.json("regressions", "--all")] == ["agreed"] * 2


def test_other_data_compute_or_branches_are_other_series(lakemark):
    history = History(lakemark)
    for other, time in (({}, 1), ({"cpus": 1}, 2), ({"data": "more"}, 3), ({"scale": 2}, 4)):
        for _ in range(6):
            history.add({"times": {"a": time}, "labels": {"branch": "main"}} | other)
    assert shifts(lakemark) == []
    for _ in range(4):
        history.add({"times": {"a": 2}, "labels": {"branch": "pr"}})
    assert shifts(lakemark) == [("a", 6, 1.0)]
    assert shifts(lakemark, "--label", "branch=main") == []
    assert "branch=mian" in lakemark("regressions", "--label", "branch=mian", status=2).err


@pytest.mark.parametrize("stored", [True, False])
def test_an_anchor_takes_the_hardware_out(lakemark, stored):
    history = History(lakemark)
    for day in range(24):
        speed, cpus = ((1, 2), (3, 4), (1.7, 2))[day // 8]
        anchor = {"times": {"a": speed, "b": speed}, "engine_label": "pin"}
        anchor["role"] = "anchor" if stored else None
        times = {"a": speed * (1.2 if day >= 19 else 1), "b": 2 * speed}
        history.add(anchor, {"times": times}, cpu=f"cpu{speed}", cpus=cpus)
    assert shifts(lakemark, *([] if stored else ["--anchor", "pin"])) == [("a", 19, 0.2)]
    assert stored or len(shifts(lakemark)) > 1
    [run] = lakemark.json("analyze", "day008-2", "--anchor", "pin")["runs"]
    assert run["equal_conditions"] and run["slowdowns"] == []


def test_an_anchor_runs_first_and_is_marked(lakemark, abc):
    lakemark.run(abc, "duckdb", flags="--anchor sqlite")
    assert lakemark.sql("select engine, role from fact_runs order by position") == [
        ("sqlite", "anchor"),
        ("duckdb", None),
    ]
    assert "3 series; the longest has 1 point" in lakemark("regressions").out


def series_rows():
    series = {"spike": [*STEADY, 130, 100, 101], "step": STEADY + [130, 131, 129] * 4}
    return [(name, at, value) for name, values in series.items() for at, value in enumerate(values)]


def test_one_spike_is_no_regression_and_a_step_is(lakemark):
    rows = [f"{name},{at},{value}\n" for name, at, value in series_rows()]
    lakemark.write("s.csv", "series,index,value\n" + "".join(rows))
    [found] = lakemark.json("regressions", "--series", "s.csv")
    assert (found["series"], found["index"], found["change"]) == ("step", 30, pytest.approx(0.3))
    assert not lakemark.store.exists()
    lakemark("regressions", "--series", "s.csv", "--acknowledge", found["event"])
    assert shifts(lakemark, "--series", "s.csv") == []


def test_a_series_file_as_a_spreadsheet_saves_it(lakemark):
    rows = [f"{value},5;x;{name};{at + 1}\r\n" for name, at, value in reversed(series_rows())]
    text = (
        "\ufeffNightly times\r\n\r\nValue;Host;Series;Index\r\n" + "".join(rows) + ";x;step;99\r\n"
    )
    lakemark.write("s.csv", text)
    assert shifts(lakemark, "--series", "s.csv") == [("step", 31, 0.3)]
    assert "1 row without a value" in lakemark("regressions", "--series", "s.csv").err


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("series,index\na,1\n", "value"),
        ("series,index,value\na,1,2\na,2,fast\n", "s.csv:3"),
        ("series,index,value\na,1,2\na,1,3\n", "index 1 twice"),
        ("series,index,value\na,1,2\n,2,3\n", "row 2"),
        ("series,index,value\na,1,2\na,2\n", "s.csv:3"),
        ("series,index,value\n", "no values"),
    ],
)
def test_a_bad_series_file_is_refused_by_name(lakemark, text, said):
    lakemark.write("s.csv", text)
    error = lakemark("regressions", "--series", "s.csv", status=2).err
    assert said in error and "s.csv" in error


def test_the_nightly_workflows_commands_work(lakemark):
    workflow = yaml.safe_load((lakemark.root / "examples/github/nightly.yml").read_text())
    scripts = [step.get("run", "") for step in workflow["jobs"]["benchmark"]["steps"]]
    environment = lakemark.environment | {
        "PATH": f"{lakemark.binary.parent}:/usr/bin:/bin",
        "SCALE": "0.001",
        "BUDGET": "1ms",
        "GITHUB_STEP_SUMMARY": "summary.md",
        "GITHUB_REF_NAME": "main",
        "GITHUB_SHA": "abc",
    }
    script = "\n".join(script for script in scripts if script.startswith("lakemark"))
    subprocess.run(["bash", "-ec", script], cwd=lakemark.folder, env=environment, check=True)
    for name in ("summary.md", "junit.xml", "report.html"):
        assert "q22" in (lakemark.folder / name).read_text()
