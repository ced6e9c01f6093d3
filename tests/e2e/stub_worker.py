"""A second implementation of the bundle protocol, on DuckDB's Python package.

With the parameter `quirk` it misbehaves on the query named "b". It writes each request's
name to the file that the parameter `log` names. With `pace`, as in "a:1 b:2", it reports those
seconds with seeded noise in place of its clock's.
"""

import json
import os
import random
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pyarrow as pa

bundle = Path(sys.argv[1])
plan = json.loads((bundle / "plan.json").read_text())
quirk = plan["parameters"]["quirk"]
queries = {query["name"]: query for query in plan["queries"]}
database = duckdb.connect("stub.duckdb", config={"autoinstall_known_extensions": False})
connections = {}
tries = {}
pace = dict(pair.split(":") for pair in plan["parameters"]["pace"].split() if ":" in pair)
noise = random.Random(plan["parameters"]["pace"])


def log(text):
    with open(plan["parameters"]["log"], "a") as file:
        print(text, file=file)


def connection(lane):
    if lane not in connections:
        connections[lane] = database.cursor()
    return connections[lane]


def load(table):
    began = time.monotonic()
    for action in table["actions"]:
        database.execute(action["sql"])
    rows = database.execute(table["count"]).fetchone()[0] - (quirk == "drops_a_row")
    return {"name": table["name"], "seconds": time.monotonic() - began, "rows": rows}


def create_views():
    for view in plan["views"]:
        for statement in view["sql"]:
            database.execute(statement)


def setup(request):
    if quirk == "slow_start":
        time.sleep(0.3)
    if quirk == "dies_for_good" and not request["load"]:
        sys.exit("cannot recover")
    settings = []
    for setting in plan["settings"]:
        before = str(database.execute(setting["get"]).fetchone()[0])
        for statement in [] if quirk == "ignores_settings" else setting["set"]:
            database.execute(statement)
        after = str(database.execute(setting["get"]).fetchone()[0])
        settings.append({"name": setting["name"], "before": before, "after": after})
    if request["flush"]:
        log("flush")
    tables = [load(table) for table in plan["tables"]] if request["load"] else []
    if request["load"]:
        create_views()
    return {"version": plan["parameters"]["reports"], "settings": settings, "tables": tables}


def restore(request):
    connections.clear()
    [group] = [one for one in plan["restores"] if one["group"] == request["group"]]
    for statement in group["drop"]:
        database.execute(statement)
    for table in plan["tables"]:
        if table["name"] in group["tables"]:
            load(table)
    create_views()
    return {}


def misbehave(rows):
    tries["b"] = tries.get("b", 0) + 1
    if quirk in ("crash", "dies_for_good"):
        os.kill(os.getpid(), signal.SIGSEGV)
    if quirk == "exits_quietly":
        print("ERROR: no licence", flush=True)
        os._exit(0)
    if quirk == "leaks":
        raise duckdb.Error("cannot log in with " + os.environ[plan["variables"][-1]])
    if quirk == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(600)
    trouble = Path(plan["parameters"]["log"] + ".trouble")
    if quirk == "stalls" and trouble.exists() and tries["b"] == int(trouble.read_text()):
        log("stalled")
        time.sleep(600)
    if quirk == "hog":
        hoard = b"x" * (512 << 20)
        time.sleep(len(hoard))
    if quirk == "cache" and tries["b"] == 1:
        time.sleep(2)
    if quirk == "no_rows" or (quirk == "unstable" and tries["b"] == 3):
        return rows.slice(0, 0)
    if quirk == "wrong":
        return pa.table([[41]], names=rows.column_names)
    return None if quirk == "no_answer" else rows


def execute(lane, files, answer, is_b=False):
    began, rows = time.monotonic(), None
    try:
        for file, returns_rows in files:
            sql = (bundle / file).read_text()
            if quirk == "no_deletes" and sql.lower().startswith("delete"):
                continue
            cursor = connection(lane).execute(sql)
            rows = cursor.to_arrow_table() if returns_rows else None
        if is_b:
            rows = misbehave(rows)
    except duckdb.Error as error:
        return {"status": "error", "code": type(error).__name__, "message": str(error)}
    result = {"status": "ok", "seconds": time.monotonic() - began}
    if rows is not None:
        with pa.ipc.new_stream(answer + ".arrow", rows.schema) as writer:
            writer.write_table(rows)
        result.update(rows=rows.num_rows, answer=answer + ".arrow")
    return result


def run(request):
    lanes, start = request["lanes"], time.monotonic()
    numbers = [lane.get("connection", at) for at, lane in enumerate(lanes)]
    results = {}

    def run_in_turn(number):
        for at in (at for at in range(len(lanes)) if numbers[at] == number):
            name = lanes[at]["query"]
            files = [(step["file"], step["returns_rows"]) for step in queries[name]["steps"]]
            began = {} if quirk == "no_streams" else {"began": time.monotonic() - start}
            is_b = name.partition("@")[0] == "b"
            results[at] = execute(number, files, lanes[at]["answer"], is_b) | began
            if name in pace:
                results[at]["seconds"] = float(pace[name]) * noise.lognormvariate(0, 0.03)

    log("run " + "+".join(lane["query"] for lane in lanes))
    if len(lanes) == 1:
        run_in_turn(numbers[0])
    else:
        with ThreadPoolExecutor() as pool:
            list(pool.map(run_in_turn, set(numbers)))
    return {"lanes": [results[at] for at in range(len(lanes))]}


def collect(request):
    file = queries[request["query"]]["reads"][request["read"]]
    return {"lanes": [execute(request["connection"], [(file, True)], request["answer"])]}


def hello(request):
    log("start")
    return {"protocol": 99 if quirk == "from_the_future" else 1}


HANDLERS = {"hello": hello, "setup": setup, "run": run, "collect": collect, "restore": restore}

with open(os.environ["LAKEMARK_EVENTS"], "a", buffering=1) as events:
    for line in sys.stdin:
        request = json.loads(line)
        handler = HANDLERS.get(request["op"])
        if not handler:
            database.close()
        reply = handler(request) if handler else {}
        print(json.dumps({"id": request["id"], "event": "done", **reply}), file=events)
        if not handler:
            break
