"""Runs a bundle with no lakemark, and records what `lakemark import` needs."""

from __future__ import annotations

import argparse
import json
import os
import platform
import secrets
import shutil
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Callable

from .adapter import Adapter
from .plan import Json, Plan
from .serve import serve
from .worker import PROTOCOL, Worker


def describe_machine() -> Json:
    information = Path("/proc/cpuinfo")
    lines = information.read_text().splitlines() if information.exists() else []
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return {
        "system": f"{platform.system()} {platform.release()}",
        "architecture": platform.machine(),
        "cpu_model": models[0] if models else platform.processor(),
        "machine_cpus": os.cpu_count(),
        "machine_memory_bytes": os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"),
    }


class ByHand:
    """Starts the engine and makes the tables. Times count only once `import` has checked them."""

    def __init__(
        self,
        adapter: type[Adapter],
        plan: Plan,
        results: str | Path = "",
        stop_signals: Iterable[int] = (),
    ) -> None:
        self.plan = plan
        self.failed = False
        name = time.strftime("%Y%m%d-%H%M%S-", time.gmtime()) + secrets.token_hex(3)
        self.folder = Path(results or plan.folder / "results").resolve() / name
        plan.work_folder = self.folder / "work"
        plan.work_folder.mkdir(parents=True)
        (self.folder / "answers").mkdir()
        self._worker = Worker(adapter, plan, emit=lambda event: None)
        self._id = self._answers = 0
        self._warmup = False
        self._collected: set[tuple[str, str]] = set()
        self._written: str | None = None  # The group whose writes have yet to be undone.
        self._spoiled = False
        self._record(
            {
                "event": "began",
                "protocol": PROTOCOL,
                "experiment_id": name,
                "source": json.loads((plan.folder / "source.json").read_bytes()),
                "sql": {file.name: plan.sql(str(file)) for file in plan.folder.glob("sql/*.sql")},
                "machine": describe_machine(),
                "limits": "enforced" if hasattr(os, "sched_setaffinity") else "requested",
            }
        )
        for number in stop_signals:
            signal.signal(number, self.interrupt)
        try:
            self._set_up()
        except BaseException:  # Or a half-loaded schema would stay on the user's server.
            self.close()
            raise

    def _set_up(self) -> None:
        reply = self._ask({"op": "setup", "load": True, "flush": False})
        if self._worker.interrupted:
            raise SystemExit(130)
        if reply["event"] == "failed":
            raise SystemExit(f"{self.plan['engine']} could not be set up: {reply['message']}")
        self._collect("", connection=0)

    def rounds(self, warmup: int, repeat: int) -> Iterator[int]:
        """What runs inside the first `warmup` rounds does not count."""
        try:
            for number in range(warmup + repeat):
                self._warmup = number < warmup
                yield number
        finally:
            self._warmup = False

    def afresh(self, group: str) -> None:
        """Comes before the queries of a group that writes, so that they find the tables as new."""
        self._undo_writes()
        self._written = group

    def query(self, *calls: str | list[str]) -> None:
        """Times the query, or several at once. A list is a stream, whose queries run in turn."""
        lanes: list[Json] = [
            {"query": name, "connection": number, "answer": self._answer(), "to_parquet": False}
            for number, call in enumerate(calls)
            for name in ([call] if isinstance(call, str) else call)
        ]
        names = [lane["query"] for lane in lanes]
        if self.plan.query(names[0])["group"] != self._written:
            self._undo_writes()
        if self._spoiled:
            return print(f"{', '.join(names)}: not run, since a write before it failed")
        most = "most_bytes_held" if isinstance(calls[0], str) else "most_bytes_held_in_streams"
        request = {"op": "run", "lanes": lanes, "most_bytes_held": self.plan[most]}
        reply = self._ask({**request, "timeout": self.plan["timeout"], "warmup": self._warmup})
        for asked, lane in zip(lanes, reply.get("lanes", [reply] * len(lanes))):
            name, connection = asked["query"], asked["connection"]
            if lane.get("status") == "ok":
                remark = " (warm-up)" if self._warmup else ""
                print(f"{name}: {lane['seconds'] * 1000:,.1f} ms, unchecked{remark}", flush=True)
                self._collect(name, connection)
            else:
                print(f"{name}: {lane.get('status', 'error')}: {lane['message']}", flush=True)
                self.failed |= lane.get("status") != "unsupported"
                self._spoiled |= bool(self.plan.query(name)["changes_state"])
        if self._worker.interrupted or self._worker.stuck:
            raise KeyboardInterrupt if self._worker.interrupted else SystemExit("the engine hangs")
        return None

    def close(self) -> None:
        """Removes what the engine has stored."""
        if not self._worker.stuck:
            self._ask({"op": "close", "keep": False, "early": self._worker.interrupted})
        shutil.rmtree(self.plan.work_folder, ignore_errors=True)
        print(f"To check the answers and store the times: lakemark import {self.folder}")

    def interrupt(self, *_: object) -> None:
        self._worker.interrupted = True

    @property
    def stuck(self) -> bool:
        return self._worker.stuck

    def _undo_writes(self) -> None:
        if self._written is not None:
            reply = self._ask({"op": "restore", "group": self._written})
            if reply["event"] == "failed":
                raise SystemExit(f"writes could not be undone: {reply['message']}")
        self._written, self._spoiled = None, False

    def _collect(self, query: str, connection: int) -> None:
        planned = self.plan.query(query)
        for read in planned["after_each"] + planned["after_first"]:
            if read in planned["after_each"] or (query, read) not in self._collected:
                self._collected.add((query, read))
                request = {"op": "collect", "query": query, "read": read, "connection": connection}
                self._ask({**request, "answer": self._answer(), "timeout": 24 * 3600})

    def _answer(self) -> str:
        self._answers += 1
        return str(self.folder / "answers" / str(self._answers))

    def _ask(self, request: Json) -> Json:
        self._id += 1
        began = time.perf_counter()
        reply = self._worker.answer({"id": self._id, **request})
        for part in [reply, *reply.get("lanes", [])]:
            if "message" in part:
                part["message"] = self.plan.redact(part["message"])
        reply["warnings"] = [self.plan.redact(text) for text in reply.get("warnings", [])]
        for setting in reply.get("settings", []):
            setting.update({key: self.plan.redact(setting[key]) for key in ("before", "after")})
        self._record({**reply, "request": request, "seconds": time.perf_counter() - began})
        return reply

    def _record(self, event: Json) -> None:
        with (self.folder / "events.jsonl").open("a") as events:
            events.write(json.dumps({**event, "at": time.time_ns() // 1000}) + "\n")


def main(adapter: type[Adapter], plan: Plan, one_round: Callable[[ByHand], None]) -> None:
    if events := os.environ.get("LAKEMARK_EVENTS"):
        serve(adapter, plan, events)
    source = json.loads((plan.folder / "source.json").read_bytes())
    parser = argparse.ArgumentParser(description="Times the benchmark, and records its answers.")
    parser.add_argument("--warmup", type=int, default=source["warmups"], metavar="N")
    parser.add_argument("--repeat", type=int, default=source["repeats"], metavar="N")
    parser.add_argument("--results", default="", metavar="FOLDER", help="[results in the bundle]")
    options = parser.parse_args()
    run = ByHand(adapter, plan, options.results, (signal.SIGINT, signal.SIGTERM))
    status = 1
    try:
        for _ in run.rounds(options.warmup, options.repeat):
            one_round(run)
        status = int(run.failed)
    except KeyboardInterrupt:
        status = 130
    except SystemExit as problem:
        print(problem, file=sys.stderr)
    finally:
        run.close()
    if run.stuck:  # Its thread would hold the process.
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
