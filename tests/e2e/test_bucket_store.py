"""The store on a real S3 server."""

import copy
import json
import shutil
import signal

import pytest

pytestmark = pytest.mark.long

STATUSES = "select query, status, seconds is not null from timings order by query"
ALL_OK = [("a", "ok", True), ("b", "ok", True), ("c", "ok", True)]
ONCE = ["--warmup", 0, "--repeat", 1]


@pytest.fixture
def machine(lakemark, bucket):
    """Makes machines that share the bucket, and of the cache only what is slow to make."""

    def make(name):
        other = copy.copy(lakemark)
        other.home = lakemark.folder / name
        other.cache = other.home / "cache"
        other.cache.mkdir(parents=True)
        for shared in ("bytecode", "translations"):
            (lakemark.cache / shared).mkdir(exist_ok=True)
            (other.cache / shared).symlink_to(lakemark.cache / shared)
        own = {"HOME": other.home, "LAKEMARK_CACHE": other.cache, "LAKEMARK_STORE": bucket.url}
        other.environment = lakemark.environment | bucket.environment | own
        return other

    return make


def test_several_machines_write_at_once_and_another_reads(machine, bucket, abc):
    writers = [machine("one"), machine("two")]
    running = [
        writer.start("run", abc, *ONCE, "--label", f"n={n}") for n, writer in enumerate(writers * 2)
    ]
    for process in running:
        _, said = process.communicate()
        assert process.returncode == 0, said

    reader = machine("reader")
    assert len(reader.json("runs")) == 4
    assert reader.sql(STATUSES) == sorted(ALL_OK * 4)
    assert reader("show", "n=1").out == writers[1]("show", "n=1").out
    assert not reader.store.exists()
    assert list(reader.folder.glob("*/.local/state/lakemark/journals/*/*")) == []

    secret = bucket.environment["AWS_SECRET_ACCESS_KEY"].encode()
    local = [path.read_bytes() for path in reader.folder.rglob("*") if path.is_file()]
    assert not any(secret in data for data in [*local, *map(bucket.read, bucket.names())])

    bucket.remove(next(name for name in bucket.names() if name.startswith("fact_runs/")))
    assert len(reader.json("runs")) == 3


@pytest.mark.parametrize("request_", [b"prefix=", b"/fact_runs/2"])
def test_a_store_that_goes_away_loses_nothing(machine, bucket, abc, request_):
    writer = machine("writer")
    with writer.start("run", abc, "--warmup", 0, "--repeat", 300) as process:
        journals = writer.home / ".local/state/lakemark/journals"
        writer.wait_until(
            lambda: any("fact_queries" in path.read_text() for path in journals.glob("*/*"))
        )
        bucket.down_at = request_
        _, said = process.communicate()
    assert process.returncode == 1
    assert f"{bucket.url}: cannot" in said and bucket.endpoint in said
    assert "NETWORK_CONNECTION" in said and f"the results are kept in {journals}" in said
    assert "results for this store are waiting" in writer("runs", status=1).err

    bucket.come_back()
    reader = machine("reader")
    assert reader.json("runs") == []
    shutil.rmtree(writer.cache)
    assert "recovered 900 executions" in writer("runs").err
    assert reader.sql("select run_status, count(seconds) from timings group by 1") == [("ok", 900)]
    assert writer("runs").err == ""


def test_ctrl_c_still_uploads_and_another_machine_resumes(machine, abc):
    writer = machine("writer")
    with writer.start("run", abc, "--warmup", 0, "--repeat", 300) as process:
        writer.wait_until(
            lambda: any("fact_queries" in path.read_text() for path in writer.home.rglob("*.jsonl"))
        )
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 130
    other = machine("other")
    assert other.sql("select status from fact_runs") == [("interrupted",)]
    other("run", "--resume", "latest")
    totals = "select run_status, count(*), count(seconds) from timings group by 1"
    assert writer.sql(totals) == [("ok", 900, 900)]


def test_stored_answers_are_shared_and_mended(machine, bucket, abc):
    machine("first").run(abc, "duckdb", "sqlite")
    second = machine("second")
    second.run(abc, "duckdb")
    assert second.executions("verified_by") == [("stored",)] * 3

    damaged = next(name for name in bucket.names() if name.endswith("0.arrows"))
    bucket.write(damaged, b"cut")
    second.run(abc, "duckdb", "sqlite")
    third = machine("third")
    third.run(abc, "duckdb")
    assert third.executions("verified_by") == [("stored",)] * 3


def test_faults_in_the_address_or_the_key_are_named(machine, bucket):
    user = machine("user")
    assert user.json("runs") == [] and bucket.names() == []
    for store, words in {
        "s3://no-such-bucket/x": "there is no bucket 'no-such-bucket'",
        "s3://": "write it as s3://bucket/prefix",
        "s3://lake/../x": "write it as s3://bucket/prefix",
        "gs://lake/x": "gs:// is not supported",
        "s3://id:hidden@lake/x": "takes no @",
    }.items():
        said = user("runs", "--store", store, status=2).err
        assert words in said and "hidden" not in said

    bucket.write("lakemark.json", json.dumps({"format_version": 99}).encode())
    assert f"{bucket.url}/lakemark.json: the store has format 99" in user("runs", status=2).err

    user.environment["AWS_SECRET_ACCESS_KEY"] = "hidden"
    said = user("runs", status=1).err
    assert "check AWS_ACCESS_KEY_ID" in said and "hidden" not in said
