"""lakemark mcp: the protocol in both eras, and what its tools may reach."""

import json
import signal
import subprocess

import pytest
from installations import installed
from mcp_server import STATELESS, serving


@pytest.fixture
def server(lakemark):
    with serving(lakemark) as server:
        yield server


@pytest.mark.parametrize(
    ("client", "version"), [("mcp-1.30.0", "2025-11-25"), ("mcp-2.4.1", "2026-07-28")]
)
def test_an_official_client_drives_a_whole_run(lakemark, client, version):
    command = [
        installed(client) / "bin/python",
        lakemark.root / "tests/e2e/mcp_client.py",
        lakemark.binary,
    ]
    ran = subprocess.run(
        command,
        cwd=lakemark.folder,
        env=lakemark.environment,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert ran.returncode == 0, ran.stderr
    seen = json.loads(ran.stdout)
    assert seen["version"] == version
    assert {"start_run", "distill", "investigate", "gates"} <= set(seen["tools"])
    assert seen["prompts"] == ["lakemark-analyze", "lakemark-build", "lakemark-distill"]
    assert "The user asks: sort things" in seen["prompt"]
    assert seen["resource"].startswith("---\nname: lakemark-analyze")
    assert seen["job"]["state"] == "finished"
    assert "every answer was verified" in seen["job"]["result"]["conclusion"]
    assert seen["sql"] == {"rows": [{"n": 6}], "more_rows": False}
    assert "42" in seen["answer"]["artifacts"][0]["text"]
    assert seen["compare"]["queries"][0]["query"] == "sum"
    assert seen["analyze"]["findings"] == []


def test_malformed_messages_get_the_protocols_errors_and_the_server_lives_on(server):
    def request(method, params=STATELESS, **more):
        return json.dumps({"jsonrpc": "2.0", "id": 0, "method": method, "params": params, **more})

    future = {"_meta": {**STATELESS["_meta"], "io.modelcontextprotocol/protocolVersion": "2099"}}
    for line, code, has_id in [
        ("{not json", -32700, False),
        ("7", -32600, False),
        ("[]", -32600, False),
        ("[" * 100_000 + "]" * 100_000, -32600, False),
        (request("tools/list", {"many": [0] * 30_000}), -32600, True),
        ('"' + "x" * (9 << 20) + '"', -32600, False),
        (request("tools/list", id=None), -32600, False),
        (request("tools/list", jsonrpc="1.0"), -32600, True),
        (request("tools/list", []), -32602, True),
        (request("tools/list", {}), -32602, True),
        (request("tools/list", future), -32022, True),
        (request("ping"), -32601, True),
        (request("tools/call", {**STATELESS, "name": "nothing"}), -32602, True),
        (request("tools/call", {**STATELESS, "name": "sql", "arguments": 1}), -32602, True),
        (request("prompts/get", {**STATELESS, "name": "nothing"}), -32602, True),
        (request("resources/read", {**STATELESS, "uri": "file:///x"}), -32602, True),
    ]:
        server.send(line)
        reply = server.receive()
        assert (reply["error"]["code"], reply["id"]) == (code, 0 if has_id else None), line[:80]
    server.send('{"jsonrpc": "2.0", "method": "notifications/cancelled", "params": 3}')
    found = server.ask("server/discover")
    assert (found["resultType"], found["supportedVersions"][0]) == ("complete", "2026-07-28")

    server.send(request("initialize", {"protocolVersion": "2025-03-26"}))
    assert server.receive()["result"]["protocolVersion"] == "2025-03-26"
    server.send(f"[{request('ping', {})}, {request('resources/read', {'uri': 'x'}, id=1)}]")
    pong, missing = server.receive()
    assert (pong["result"], missing["error"]["code"]) == ({}, -32002)


def test_bad_arguments_are_results_that_say_what_is_wrong(server):
    assert "did you mean 'query'" in server.refuse("sql", qeury="select 1")
    assert "'query' is missing" in server.refuse("sql")
    assert "array of strings" in server.refuse("check", benchmark="tpch", engines="duckdb")
    assert "did you mean 'duckdb'" in server.refuse("check", benchmark="tpch", engines=["duckbd"])
    assert "no such file" in server.refuse("check", benchmark="--help")
    assert "no job" in server.refuse("job_status", job="job-9")


def test_sql_only_reads_only_the_store_and_within_bounds(lakemark, server, abc):
    lakemark.run(abc)
    own = lakemark.write("own.csv", "secret\n1\n")
    assert server.call("sql", query="-- all\nselect count(*) as n from timings;")["rows"] == [
        {"n": 3}
    ]
    for query in (
        f"from read_csv('{own}')",
        f"from glob('{lakemark.folder}/*')",
        f"copy (select 1) to '{own}'",
        f"select 1; copy (select 1) to '{own}'",
        f"select 1'); copy (select 1) to '{own}'; --",
        "set enable_external_access = true",
        "drop view timings",
    ):
        assert "secret" not in server.refuse("sql", query=query)
    assert own.read_text() == "secret\n1\n"
    many = server.call("sql", query="from range(1000000000)")
    assert (len(many["rows"]), many["more_rows"]) == (100, True)
    wide = server.call("sql", query="select repeat('é', 100000) as x from range(100)")
    assert len(json.dumps(wide, ensure_ascii=False).encode()) < 25_000
    assert set(wide["cut"]) == {"rows", "rows.x"}
    assert "stopped after 10" in server.refuse(
        "sql", query="select count(*) from range(100000000000000)"
    )


def test_files_outside_the_project_are_out_of_reach(lakemark, server, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "theirs.csv").write_text("private\n1\n")
    (outside / "theirs.sql").write_text("select private")
    (lakemark.folder / "link").symlink_to(outside)
    (lakemark.folder / "dangling.sql").symlink_to(outside / "new.sql")
    (lakemark.folder / "logs").mkdir()
    (lakemark.folder / "logs/q.sql").symlink_to(outside / "theirs.sql")
    table = {"kind": "table", "name": "t", "path": str(outside / "theirs.csv")}
    lakemark.define({"q": "select 1"}, views=[table])
    for tool, arguments in [
        ("read_file", {"path": str(outside / "theirs.csv")}),
        ("read_file", {"path": f"../{outside.name}/theirs.csv"}),
        ("read_file", {"path": "link/theirs.csv"}),
        ("write_file", {"path": "dangling.sql", "text": "x"}),
        ("compile", {"benchmark": "tpch", "output": "link/bundle"}),
        ("check", {"benchmark": "benchmark.yaml"}),
        ("check", {"benchmark": "logs"}),
        ("check", {"benchmark": "tpch", "engines": [f"{outside}/engine.yaml"]}),
        ("distill", {"inputs": ["logs"]}),
        ("show_run", {"run": str(outside / "result.json")}),
    ]:
        assert "outside the project" in server.refuse(tool, **arguments), tool
    assert sorted(path.name for path in outside.iterdir()) == ["theirs.csv", "theirs.sql"]
    lakemark.write(".env", "KEY=1")
    assert "hidden" in server.refuse("read_file", path=".env")
    profiles = lakemark.write("lakemark.yaml", "engines: {mine: 'postgres,uri=hunter2'}")
    assert "may hold secrets" in server.refuse("read_file", path="lakemark.yaml")
    profiles.unlink()
    for path in (
        "out/gates.json",
        ".lakemark/lakemark.json",
        "lakemark.yaml",
        ".mcp.json",
        "run.sh",
    ):
        server.refuse("write_file", path=path, text="{}")
    assert server.call("check", benchmark="tpch", engines=["sqlite"])["result"]["name"] == "tpch"


def test_a_long_file_comes_in_pages(lakemark, server):
    text = "größer " * 5000
    server.call("write_file", path="notes/long.md", text=text)
    pages = [server.call("read_file", path="notes/long.md")]
    while pages[-1]["next_offset"]:
        pages.append(
            server.call("read_file", path="notes/long.md", offset=pages[-1]["next_offset"])
        )
    assert "".join(page["text"] for page in pages) == text
    assert server.call("read_file", path=".")["files"] == ["notes/", "notes/long.md"]


def test_a_billed_run_needs_the_users_opt_in(lakemark, server, abc):
    run = {"benchmark": abc.name, "engines": ["snowflake"], "tier": "medium"}
    for more in ({}, {"max_cost": 5}):
        assert "lakemark mcp --allow-billable" in server.refuse("start_run", **run, **more)
    with serving(lakemark, "--allow-billable") as allowed:
        assert "give that as max_cost" in allowed.refuse("start_run", **run)
        assert "just to start the engines" in allowed.refuse("start_run", **run, max_cost=1e-9)
    assert "env:NAME" in server.refuse(
        "check", benchmark="tpch", engines=["postgres,uri=postgresql://me:pw@127.0.0.1/x"]
    )


@pytest.mark.parametrize("how", ["cancel_job", "notification", "end of input", "signal"])
def test_a_run_is_followed_and_stopped(lakemark, server, how):
    slow = "select count(*) from range(100000000000000)"
    lakemark.define({"quick": "select 1", "slow": slow}, dialect="duckdb")
    wait = 50 if how == "notification" else 0
    arguments = {"benchmark": ".", "warmup": 0, "repeat": 1, "wait_seconds": wait}
    meta = {**STATELESS["_meta"], "progressToken": "p"}
    server.request("tools/call", name="start_run", arguments=arguments, _meta=meta)
    first = server.receive()
    lakemark.wait_until(lambda: '"quick"' in lakemark.journal() and '"ok"' in lakemark.journal())
    if how == "cancel_job":
        assert "still running" in server.refuse("start_run", benchmark=".")
        assert server.call("job_status", job="job-1", wait_seconds=0)["progress"]
        assert server.call("cancel_job", job="job-1")["state"] == "cancelled"
    elif how == "notification":
        assert first["params"]["progressToken"] == "p"
        cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}
        server.send(json.dumps(cancel))
        assert server.call("job_status", job="job-1")["state"] == "cancelled"
    elif how == "signal":
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(60) == 0
    server.close()
    assert ("quick", "ok") in lakemark.executions()
