"""Engines on Delta and Iceberg tables, and on data that lies elsewhere than in the cache."""

import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

pytestmark = pytest.mark.long

CHECKED = "status, verified_by"


def test_a_type_that_the_format_lacks_is_named(lakemark):
    columns = {
        "at": pa.array([1], pa.time64("us")),
        "sizes": pa.array([[1]], pa.list_(pa.int16())),
    }
    pq.write_table(pa.table(columns), lakemark.folder / "t.parquet")
    lakemark.write("q.sql", "select count(*) from t")
    for form, words in {
        "delta": "table 't', column 'at': Delta has no type for a time of day",
        "iceberg": "table 't', column 'sizes': Iceberg has no smallint",
    }.items():
        flags = f"--data t.parquet --format {form}"
        assert words in lakemark.run("q.sql", "polars", flags=flags, status=2).err


def test_an_iceberg_copy_is_mended_after_a_move(lakemark):
    table = {"csv": "n\n7\n", "columns": {"n": "smallint"}}
    benchmark = lakemark.define({"q": {"sql": "select n from t", "expect": "n\n7\n"}}, {"t": table})
    said = lakemark.run(benchmark, "polars", flags="--format iceberg --data-at here").err
    assert "every engine gets n as integer" in said
    shutil.move(lakemark.folder / "here", lakemark.folder / "there")
    lakemark.run(benchmark, "polars", flags="--format iceberg --data-at there")
    assert lakemark.executions(CHECKED) == [("ok", "expected")]
    assert len(lakemark.sql("select distinct dataset_id from fact_runs")) == 1
    assert len(list(lakemark.folder.glob("there/*/metadata/*.avro"))) == 2


def test_parts_generated_in_a_bucket_are_read_where_they_are(lakemark, bucket):
    lakemark.environment |= bucket.environment
    lakemark("generate", "tpch", "--scale", 0.01, "--parts", 2, "-o", bucket.url)
    before = bucket.names()
    lakemark.run("tpch", "datafusion", flags=f"--scale 0.01 --queries 1 --data-at {bucket.url}")
    assert lakemark.executions(CHECKED) == [("ok", "expected")]
    assert bucket.names() == before


def test_a_cut_upload_is_finished(lakemark, bucket):
    lakemark.environment |= bucket.environment
    query = {"sql": "select n + m from a, b", "expect": "n\n3\n"}
    benchmark = lakemark.define({"q": query}, {"a": "n\n1\n", "b": "m\n2\n"})
    flags = f"--data-at {bucket.url}"
    bucket.down_at = f"PUT /{bucket.path}/b-parquet".encode()
    assert (
        "cannot write b-parquet" in lakemark.run(benchmark, "datafusion", flags=flags, status=1).err
    )
    bucket.come_back()
    assert "copying 1 table" in lakemark.run(benchmark, "datafusion", flags=flags).err
    assert lakemark.executions(CHECKED) == [("ok", "expected")]
