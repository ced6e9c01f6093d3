"""What goes wrong on the python route costs no more than on the native one."""

import signal

import pytest

STEPS = """
import os, pathlib, signal, subprocess, sys, time

def crash(context):
    os.kill(os.getpid(), signal.SIGSEGV)

def leave(context):
    sys.exit(0)

def hog(context):
    hoard = b"x" * (1 << 30)
    time.sleep(len(hoard))

def hang(context, sign=os.devnull):
    subprocess.Popen(["sleep", "600"], start_new_session=True)
    pathlib.Path(sign).write_text("")
    time.sleep(600)

def nothing(context):
    pass

def no_rows(context):
    return 7

def undeclared(context):
    context.write_table("t", {"x": [0]})
"""


def step(function, **arguments):
    return {"steps": [{"file": "steps.py", "function": function, "arguments": arguments}]}


def test_a_step_that_fails_in_any_way_costs_only_itself(lakemark):
    lakemark.write("steps.py", STEPS)
    faults = {
        "crash": ("crashed", "signal 11"),
        "leave": ("error", "SystemExit"),
        "hog": ("out_of_memory", "past its allowance"),
        "hang": ("timeout", "stopped after"),
        "nothing": ("error", "gave no result"),
        "no_rows": ("error", "is not rows"),
        "undeclared": ("error", "add t to the query's 'writes'"),
    }
    queries = {name: step(name) for name in faults}
    queries["last"] = {"sql": "select x from t", "expect": "x\n1\n"}
    flags = "--timeout 3s --memory 128MiB"
    lakemark.run(lakemark.define(queries, {"t": "x\n1\n"}), "sqlite", flags=flags, status=1)
    *failed, last = lakemark.executions("query, status, error_message")
    assert last == ("last", "ok", None)
    assert [(query, status) for query, status, _ in failed] == [
        (name, faults[name][0]) for name in faults
    ]
    assert all(faults[query][1] in message for query, _, message in failed), failed


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_keeps_its_results_and_leaves_no_process(lakemark, stop):
    lakemark.write("steps.py", STEPS)
    sign = lakemark.folder / "hanging"
    queries = {"a": {"sql": "select 1", "expect": "n\n1\n"}, "b": step("hang", sign=str(sign))}
    process = lakemark.start("run", lakemark.define(queries), "-e", "datafusion", "--warmup", 0)
    lakemark.wait_until(sign.exists)
    process.send_signal(stop)
    process.communicate()
    lakemark.wait_until(lambda: not lakemark.processes())
    assert lakemark.executions("query, seconds > 0", "status = 'ok'") == [("a", True)]


def test_check_knows_of_the_tables_that_a_function_writes(lakemark):
    lakemark.write("steps.py", STEPS)
    queries = {"makes": {**step("nothing"), "writes": ["made"]}, "reads": "select x from made"}
    lakemark("check", lakemark.define(queries))
    queries["misspelt"] = "select x from mad"
    assert "unknown table 'mad'" in lakemark("check", lakemark.define(queries), status=2).err


def test_a_step_never_gets_another_folders_helper(lakemark):
    steps = """
def plain(context):
    return {"x": [1]}
def helped(context):
    import helper
    return {"x": [helper.WORD]}
"""
    queries = {}
    for name in "ab":
        lakemark.write(f"{name}/helper.py", f"WORD = {name!r}")
        lakemark.write(f"{name}/own_{name}.py", "")
        lakemark.write(f"{name}/steps.py", f"import own_{name}\n{steps}")
        for function in ("plain", "helped"):
            queries[f"{function}_{name}"] = {
                "steps": [{"file": f"{name}/steps.py", "function": function}]
            }
    result = lakemark.run(lakemark.define(queries), "duckdb", status=1)
    assert "a different helper.py; rename one" in result.out
    assert lakemark.executions("query", "status = 'ok'") == [("plain_a",), ("plain_b",)]
