"""Answers the requests of the bundle protocol, which docs/extending.md describes."""

from __future__ import annotations

import functools
import gc
import threading
import time
from concurrent import futures
from typing import Any, Callable

from .adapter import Adapter, Unsupported
from .database import Database, SetupError
from .lane import Lane, Step, read_step, timed_steps
from .plan import Json, Plan

PROTOCOL = 1
MOMENT = 0.1
SECONDS_TO_STOP = 2
MOST_READ_BYTES_HELD = 16 << 20
STREAMS_STOPPED = {
    "status": "not_run",
    "code": "streams_stopped",
    "message": "the streams were stopped, since another query passed the deadline",
}

# The lanes of one connection, each with its steps and, if it is timed, its query's name.
Stream = list[tuple[Lane, list[Step], str]]


class Worker:
    """The engine is only ever called from the lanes' threads, so that this one can cancel it."""

    def __init__(self, adapter: type[Adapter], plan: Plan, emit: Callable[[Json], None]) -> None:
        self.plan = plan
        self.interrupted = False
        self.stuck = False  # A query could not be stopped, so the process must end.
        self._database = Database(adapter, plan)
        self._emit = emit
        self._threads: dict[int, futures.ThreadPoolExecutor] = {}

    def answer(self, request: Json) -> Json:
        """Emits the reply too."""
        try:
            reply = {"event": "done", **self._handle(request)}
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # Rust's panics are no Exception.
            engine = self._database.engine
            code, message = engine.describe(error) if engine else ("start", str(error))
            if isinstance(error, SetupError):
                code, message = error.code, str(error)
            reply = {"event": "failed", "code": code, "message": message.strip()}
        self._emit({"id": request["id"], **reply})
        return reply

    def close(self, keep: bool) -> None:
        self._submit(0, lambda: self._database.close(keep)).result()

    def _handle(self, request: Json) -> Json:
        database, op = self._database, request["op"]
        if op == "hello":
            return {"protocol": PROTOCOL}
        if op == "setup":
            abandoned = request.get("abandoned", [])
            reply: Json = self._call(
                lambda: database.set_up(request["load"], request["flush"], abandoned)
            )
            gc.freeze()  # Or a collection could walk all of the engine's modules on the clock.
            return reply
        if op in ("run", "collect"):
            return self._execute(request)
        if op == "restore":
            self._call(lambda: database.restore(request["group"]))
        elif op == "close":
            self.close(request["keep"])
        else:
            raise ValueError(f"unknown request {op!r}")
        return {}

    def _submit(self, thread: int, action: Callable[[], Any]) -> futures.Future[Any]:
        if thread not in self._threads:
            self._threads[thread] = futures.ThreadPoolExecutor(1)
        return self._threads[thread].submit(action)

    def _call(self, action: Callable[[], Any], thread: int = 0) -> Any:
        future = self._submit(thread, action)
        if not self._wait([future], lambda: MOMENT) and not self._stop([future]):
            raise InterruptedError("interrupted")
        return future.result()

    def _wait(self, running: list[futures.Future[Any]], seconds_left: Callable[[], float]) -> bool:
        while not self.interrupted and (left := seconds_left()) > 0:
            if not futures.wait(running, min(left, MOMENT)).not_done:
                return True
        return False

    def _stop(self, running: list[futures.Future[Any]]) -> bool:
        # Again and again, since a request that comes between two calls of the engine is lost.
        deadline = time.monotonic() + SECONDS_TO_STOP
        while time.monotonic() < deadline:
            asked = self._database.cancel_all()
            if not futures.wait(running, MOMENT).not_done:
                return True
            if not asked:
                break
        self.stuck = True
        return False

    def _prepare(self, number: int, asked: Json, request: Json) -> tuple[Lane, list[Step]]:
        connection = self._database.connection(number)
        query = self.plan.query(asked["query"])
        if request["op"] == "collect":
            lane = Lane(connection, asked["answer"], MOST_READ_BYTES_HELD)
            return lane, [read_step(connection, query["reads"][asked["read"]])]
        answer = asked["answer"] if query["steps"][-1]["returns_rows"] else None
        lane = Lane(connection, answer, -1 if asked["to_parquet"] else request["most_bytes_held"])
        try:
            for name, reason in self._database.missing_functions.items():
                if name in query["functions"]:
                    raise Unsupported(f"it calls {name}: {reason}")
            steps = timed_steps(connection, query)
        except Exception as error:  # A step's file that cannot be imported costs only its query.
            lane.error, steps = error, []
        return lane, steps

    def _run_in_turn(self, number: int, stream: Stream, together: threading.Barrier) -> None:
        for at, (lane, steps, query) in enumerate(stream):
            try:
                if query and not lane.stopping:
                    lane.connection.begin(query)
            except Exception as error:
                lane.error, steps = error, []
            if at == 0:
                together.wait()
            else:
                lane.turn = time.perf_counter()
            lane.run(steps)
            if lane.error and not lane.stopping and at + 1 < len(stream):
                self._database.recover(number, reconnect=False)

    def _execute(self, request: Json) -> Json:
        timed, timeout = request["op"] == "run", request["timeout"]
        streams: dict[int, Stream] = {}
        lanes: list[tuple[int, Lane]] = []
        for at, asked in enumerate(request["lanes"] if timed else [request]):
            number = asked.get("connection", at)
            prepare = functools.partial(self._prepare, number, asked, request)
            lane, steps = self._call(prepare, number)
            streams.setdefault(number, []).append((lane, steps, asked["query"] if timed else ""))
            lanes.append((number, lane))

        def seconds_left() -> float:
            now = time.perf_counter()
            turns = [lane.turn for _, lane in lanes if lane.turn and not lane.ended]
            return float(min(turns, default=now) + timeout - now)

        together = threading.Barrier(len(streams))
        start = time.perf_counter()
        running = []
        for number, stream in streams.items():
            stream[0][0].turn = start
            run = functools.partial(self._run_in_turn, number, stream, together)
            running.append(self._submit(number, run))
        all_ended = self._wait(running, seconds_left)
        stopped_at = time.perf_counter()
        if not all_ended:
            for _, lane in lanes:
                lane.stopping = not lane.ended
            self._stop(running)
        self._emit({"id": request["id"], "event": "stopped"})
        if timed and not self.stuck:
            for number, stream in streams.items():
                self._end(number, [lane for lane, _, _ in stream], all_ended)
        reports = [self._report(*one, timeout, start, stopped_at) for one in lanes]
        return {"lanes": reports, "exiting": self.stuck}

    def _end(self, number: int, lanes: list[Lane], all_ended: bool) -> None:
        trouble = self._submit(number, lanes[0].connection.end).exception()
        if not trouble:
            return
        self.stuck = not all_ended
        for lane in lanes:
            if all_ended or lane.stopping:
                lane.error = lane.trouble = trouble

    def _report(
        self, number: int, lane: Lane, timeout: float, start: float, stopped_at: float
    ) -> Json:
        waited = stopped_at - (lane.turn or stopped_at)
        seconds = lane.seconds if lane.ended else max(waited, 0)
        if lane.stopping and not self.interrupted and waited < timeout:
            report: Json = {**STREAMS_STOPPED, "seconds": seconds}
        elif lane.stopping or seconds > timeout:
            # Engines report a cancelled query in many ways, so we go by having asked.
            status = "cancelled" if self.interrupted else "timeout"
            message = f"stopped after {min(timeout, seconds):.3g} s"
            message += f"; {lane.trouble}" if lane.trouble else ""
            report = {"status": status, "seconds": seconds, "message": message}
        else:
            report = {**lane.report(), "began": lane.began - start}
        if report["status"] != "ok" and not self.stuck:
            self._submit(number, lambda: self._database.recover(number, lane.stopping)).result()
        return report
