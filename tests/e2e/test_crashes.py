"""Killed at any moment, short of room, or among others: no result is lost or doubled."""

import json
import os
import random
import shutil
import subprocess
import time

import pytest

pytestmark = pytest.mark.long

KILLS = int(os.environ.get("LAKEMARK_KILLS", "3"))
RUN = ["run", "tpch", "--scale", "0.01", "--format", "native", "--warmup", "0", "--repeat", "2"]
SHORT_RUN = [*RUN, "--queries", "1,6"]
STORED = "select execution_id, seconds from fact_queries"


def stored(lakemark):
    rows = lakemark.sql(STORED) if (lakemark.store / "lakemark.json").exists() else []
    assert len(dict(rows)) == len(rows), "an execution is there twice"
    return dict(rows)


def acknowledged(lakemark):
    """The executions that are in a journal, in a whole line."""
    ids = set()
    for journal in lakemark.store.glob("journal/*.jsonl"):
        for line in journal.read_bytes().split(b"\n")[:-1]:
            entry = json.loads(line)
            if entry.get("table") == "fact_queries":
                ids.add(entry["row"]["execution_id"])
    return ids


@pytest.fixture
def alone_in_its_cache(lakemark):
    """So that the test may empty the cache."""
    own = lakemark.folder / "cache"
    own.mkdir()
    (own / "engines").symlink_to((lakemark.cache / "engines").resolve())
    lakemark.cache = own
    lakemark.environment["LAKEMARK_CACHE"] = str(own)


@pytest.mark.usefixtures("alone_in_its_cache")
@pytest.mark.parametrize("stage", ["generating", "running", "publishing", "indexing"])
def test_kill_9_at_seeded_moments(lakemark, stage):
    draws = random.Random(stage)
    command = ["sql", STORED] if stage == "indexing" else RUN if stage == "running" else SHORT_RUN

    def start():
        emptied = {"generating": "datasets", "indexing": "indexes"}.get(stage)
        if emptied:
            shutil.rmtree(lakemark.cache / emptied, ignore_errors=True)
        process = lakemark.start(*command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while stage == "publishing" and process.poll() is None and judged() < 3:
            time.sleep(0.001)
        return process, time.monotonic()

    def judged():
        try:
            return lakemark.journal().count('"judged":true')
        except FileNotFoundError:
            return 0

    for _ in range(3 if stage == "indexing" else 1):
        lakemark(*(RUN if stage == "running" else SHORT_RUN))
    process, began = start()
    assert process.wait() == 0
    span, known, killed = time.monotonic() - began, stored(lakemark), 0
    for _ in range(10 * KILLS):
        process, _ = start()
        time.sleep(draws.uniform(0, span))
        process.kill()
        if process.wait() < 0:
            killed += 1
        else:
            span *= 0.8
        lakemark.wait_until(lambda: not lakemark.processes())
        promised = acknowledged(lakemark)
        now = stored(lakemark)
        assert known.items() <= now.items() and promised <= now.keys()
        known = now
        if killed == KILLS:
            break
    assert killed == KILLS
    lakemark(*SHORT_RUN)
    assert lakemark.executions("status, verified_by") == [("ok", "expected")] * 4
    assert not lakemark.sql("select 1 from timings where seconds > 0 and verified_by = 'none'")


@pytest.mark.usefixtures("alone_in_its_cache")
def test_eight_processes_share_an_empty_store_and_cache(lakemark):
    processes = [lakemark.start(*SHORT_RUN, "--memory", "256MiB") for _ in range(8)]
    said = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0] * 8, said
    assert sum("generating tpch" in text for text in said) == 1
    readers = [lakemark.start("sql", "select count(seconds) from timings") for _ in range(8)]
    assert [reader.communicate()[0].split()[-1] for reader in readers] == ["32"] * 8


def with_mounts(lakemark, script):
    """Runs a shell script, in which $L is lakemark, where it may mount."""
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script]
    environment = {**lakemark.environment, "L": str(lakemark.binary)}
    done = subprocess.run(
        command, cwd=lakemark.folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.mark.parametrize("free_kib", [0, 16, 48, 96])
def test_a_store_on_a_full_disk_says_so_and_keeps_what_it_took(lakemark, free_kib):
    lakemark(*SHORT_RUN)
    before = stored(lakemark)
    done = with_mounts(
        lakemark,
        f"""mkdir disk && mount -t tmpfs -o size=2m none disk || exit 9
        cp -r .lakemark disk/store || exit 9
        cat /dev/zero 2>/dev/null >disk/filler; truncate -s -{free_kib}K disk/filler
        $L {" ".join(RUN)} --store disk/store; echo "status $?"
        $L sql "select count(*) from fact_runs" --store disk/store || exit 8
        rm -r .lakemark && cp -r disk/store .lakemark""",
    )
    assert "status 1" in done.stdout and "No space left on device" in done.stderr
    promised, now = acknowledged(lakemark), stored(lakemark)
    assert before.items() <= now.items() and promised <= now.keys()
    lakemark(*SHORT_RUN)


@pytest.mark.usefixtures("alone_in_its_cache")
def test_a_cache_on_a_full_disk_says_so_and_works_once_there_is_room(lakemark):
    run = f"$L {' '.join(SHORT_RUN)}"
    done = with_mounts(
        lakemark,
        f"""mkdir cache/datasets && mount -t tmpfs -o size=1m none cache/datasets || exit 9
        {run}; echo "status $?"
        mount -o remount,size=64m cache/datasets && {run}""",
    )
    assert "status 1" in done.stdout and "No space left on device" in done.stderr
    assert len(stored(lakemark)) == 4


def test_a_read_only_store_can_be_read_and_refuses_a_run(lakemark):
    lakemark(*SHORT_RUN)
    done = with_mounts(
        lakemark,
        f"""mount --bind -o ro .lakemark .lakemark || exit 9
        $L runs && $L show && $L sql "from timings" && $L regressions && $L analyze latest || exit 8
        $L {" ".join(SHORT_RUN)}; echo "status $?" """,
    )
    assert "status 1" in done.stdout and "Read-only file system" in done.stderr
