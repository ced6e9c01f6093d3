"""What the speed benchmarks share. Run them after `make`, on a quiet machine."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BENCHBOX = "benchbox[duckdb]==0.4.2"
LAKEMARK = ROOT / "build/bin/lakemark"
# As lakemark sets them for an engine.
ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(64 << 20)}


@dataclass
class Process:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def timed_process(command: list[str]) -> Process:
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            log.seek(0)
            sys.exit(f"{command[0]} failed:\n{log.read()}")
    return Process(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def plain_write_seconds(size: int, file: Path) -> float:
    block = b"x" * 2**20
    start = time.perf_counter()
    with file.open("wb", buffering=0) as output:
        for _ in range(size // len(block)):
            output.write(block)
    seconds = time.perf_counter() - start
    file.unlink()
    return seconds


def in_turns(repeat: int, *jobs: Callable[[], object]) -> list[list[float]]:
    """The seconds of each job's tries. The order flips each round."""
    seconds: list[list[float]] = [[] for _ in jobs]
    for turn in range(repeat):
        for place in sorted(range(len(jobs)), reverse=turn % 2 == 1):
            start = time.perf_counter()
            jobs[place]()
            seconds[place].append(time.perf_counter() - start)
    return seconds


def meets(job: str, ours: list[float], theirs: list[float], least_speedup: float) -> bool:
    sides = [
        f"{statistics.median(one):.2f} s ({min(one):.2f} to {max(one):.2f})"
        for one in (ours, theirs)
    ]
    speedup = statistics.median(theirs) / statistics.median(ours)
    print(
        f"{job}: {sides[0]} and {sides[1]}; {speedup:.2f} times as fast, goal {least_speedup:.2f}",
        flush=True,
    )
    return speedup >= least_speedup


def install_peer(requirement: str, program: str) -> Path:
    """Installs a package from PyPI, once, outside the checkout."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    home = cache / "lakemark-bench" / f"{program}-{requirement.split('==')[1]}"
    if not (home / "bin" / program).exists():
        venv.create(home, clear=True, with_pip=True)
        subprocess.run([home / "bin/python", "-m", "pip", "install", "-q", requirement], check=True)
    return home / "bin" / program


def lakemark(
    folder: Path, *arguments: str, own_cache: bool = True, statuses: tuple[int, ...] = (0,)
) -> Any:
    """Runs a command with its store, and perhaps its cache, in `folder`, and gives its JSON."""
    places = {"LAKEMARK_STORE": str(folder / "store")}
    if own_cache:
        places["LAKEMARK_CACHE"] = str(folder / "cache")
    command = [str(LAKEMARK), *arguments, "--json"]
    result = subprocess.run(command, env={**os.environ, **places}, capture_output=True, text=True)
    if result.returncode not in statuses:
        sys.exit(f"lakemark {arguments[0]} failed:\n{result.stdout}{result.stderr}")
    return json.loads(result.stdout)
