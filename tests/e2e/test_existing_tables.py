"""Tables that are there already: read in place, pinned, and never written."""

import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from lakes import existing, write_lake

CHECKED = "engine, query, status, verified_by"


def hive(lakemark, days=(1, 2, 3), root="events"):
    for day in days:
        for zone, ids in (
            ("007", [day]),
            ("a%2Fb", [10 * day]),
            ("__HIVE_DEFAULT_PARTITION__", [0]),
        ):
            folder = lakemark.folder / root / f"day=2024-01-{day:02}" / f"zone={zone}"
            folder.mkdir(parents=True)
            at = pa.array([datetime.datetime(2024, 1, day, 12)], pa.timestamp("ms"))
            pq.write_table(
                pa.table({"Id": pa.array(ids, pa.int8()), "at": at}), folder / "0.parquet"
            )
    (lakemark.folder / root / "_SUCCESS").touch()


def on(lakemark, queries, *tables, **top):
    return lakemark.define(queries, views=list(tables), **top)


def all_right(lakemark):
    return {row[2:] for row in lakemark.executions(CHECKED)} == {("ok", "expected")}


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


BY_ZONE = {
    "sql": "select zone, sum(id) as n, max(day) as last from raw.events group by 1",
    "expect": "zone,n,last\n007,6,2024-01-03\na/b,60,2024-01-03\n,0,2024-01-03\n",
}


def test_partitioned_parquet_is_read_in_place_or_else_copied_for_all(lakemark):
    hive(lakemark)
    definition = on(lakemark, {"q": BY_ZONE}, existing("raw.events", path="events"))
    assert (
        "id smallint, at timestamp, day date, zone text"
        in lakemark("check", definition).out.lower()
    )
    result = lakemark.run(definition, "duckdb", "polars")
    assert all_right(lakemark)
    assert "polars: reads raw.events in place" in result.out
    assert "raw.events to 9 Parquet files at" in result.out
    result = lakemark.run(definition, "duckdb", "datafusion")
    assert all_right(lakemark)
    assert "since datafusion cannot read 9 Parquet files" in result.err
    assert "duckdb: reads raw.events from a copy" in result.out
    assert lakemark.sql("select count(distinct data_id), count(*) from dim_dataset") == [(1, 2)]


def test_a_missing_partition_is_named(lakemark):
    hive(lakemark, days=(1, 2, 3, 5, 6))
    query = {"q": {"sql": "select sum(id) from e", "expect": "n\n33\n"}}
    kept = on(
        lakemark,
        query,
        existing("e", path="events", partitions={"day": ["2024-01-01", "2024-01-02"]}),
    )
    assert "lacks" not in lakemark.run(kept).err
    gap = on(lakemark, query, existing("e", path="events"))
    assert (
        "lacks 1 partition between 2024-01-01 and 2024-01-06, such as day=2024-01-04"
        in lakemark("check", gap).err
    )
    for partitions, words in [
        ({"day": "2024-01-04"}, "the partition day=2024-01-04 is missing"),
        ({"dya": "2024-01-01"}, "did you mean 'day'"),
    ]:
        definition = on(lakemark, query, existing("e", path="events", partitions=partitions))
        assert words in lakemark("check", definition, status=2).err
    pq.write_table(pa.table({"Id": [1]}), lakemark.folder / "events/stray.parquet")
    definition = on(lakemark, query, existing("e", path="events"))
    assert "not partitioned by the same keys" in lakemark("check", definition, status=2).err


def test_files_of_several_schemas_are_merged_by_name(lakemark):
    (lakemark.folder / "t").mkdir()
    pq.write_table(pa.table({"a": pa.array([1], pa.int32())}), lakemark.folder / "t/1.parquet")
    pq.write_table(pa.table({"b": ["x"], "A": [2**40]}), lakemark.folder / "t/2.parquet")
    query = {"sql": "select a, b from t", "expect": f"a,b\n1,\n{2**40},x\n"}
    definition = on(lakemark, {"q": query}, existing("t", path="t"))
    for engine in ("duckdb", "sqlite"):
        lakemark.run(definition, engine)
        assert all_right(lakemark)


def test_planning_reads_no_data_pages(lakemark):
    hive(lakemark)
    for file in lakemark.folder.glob("events/*/*/*.parquet"):
        content = bytearray(file.read_bytes())
        footer = len(content) - 8 - int.from_bytes(content[-8:-4], "little")
        content[4:footer] = bytes(footer - 4)
        file.write_bytes(content)
    table = existing("e", path="events", scan=False)
    definition = on(lakemark, {"q": "select id from e"}, table)
    assert "no faults" in lakemark("check", definition).out
    assert "a copy" in lakemark.run(definition, "sqlite", status=2).err


HISTORY = """
    rows = pa.table({"id": [1, 2, 3], "k": ["a b", None, "é"]})
    write_deltalake("delta", rows, partition_by=["k"])
    DeltaTable("delta").delete("id = 1")
    catalog().create_namespace("n")
    table = catalog().create_table("n.t", rows.schema)
    table.append(rows)
    print(table.current_snapshot().snapshot_id)
    table.delete("id = 1")
"""


def test_delta_and_iceberg_are_read_at_their_snapshots(lakemark):
    first = int(write_lake(lakemark, HISTORY))
    tables = [
        existing("d", path="delta"),
        existing("d0", path="delta", snapshot=0),
        existing("i", path="ice/n/t"),
        existing("i0", path="ice/n/t", snapshot=first),
    ]
    queries = {
        table["name"]: {
            "sql": f"select id, k from {table['name']}",
            "expect": "id,k\n2,\n3,é\n" + ("1,a b\n" if "snapshot" in table else ""),
        }
        for table in tables
    }
    definition = on(lakemark, queries, *tables)
    result = lakemark.run(definition, "duckdb", "polars")
    assert all_right(lakemark)
    assert "d0 to Delta version 0" in result.out
    assert "duckdb: reads d, d0, i, i0 in place, as its snapshot's files" in result.out
    lakemark.run(definition, "sqlite")
    assert all_right(lakemark)

    lakemark.write("q.sql", "select count(*) from delta")
    lakemark("init", "q.sql", "--data", "delta", "-o", "found.yaml")
    assert "kind: existing" in (lakemark.folder / "found.yaml").read_text()
    for path, snapshot, words in [("delta", 9, "version"), ("ice/n/t", 9, "no snapshot 9")]:
        definition = on(lakemark, {"q": "select 1"}, existing("t", path=path, snapshot=snapshot))
        assert words in lakemark("check", definition, status=2).err
    next(lakemark.folder.glob("delta/k=%C3%A9/*")).unlink()
    said = lakemark("check", "found.yaml", status=2).err
    assert "is missing" in said
    assert "of the partition k=%C3%A9" in said


def test_an_iceberg_table_with_swapped_names_is_not_read_as_its_files(lakemark):
    write_lake(
        lakemark,
        """
        rows = pa.table({"a": [1], "b": [2]})
        catalog().create_namespace("n")
        table = catalog().create_table("n.t", rows.schema)
        table.append(rows)
        for old, new in ("ac", "ba", "cb"):
            table.update_schema().rename_column(old, new).commit()
        """,
    )
    query = {"sql": "select a, b from t", "expect": "a,b\n2,1\n"}
    result = lakemark.run(on(lakemark, {"q": query}, existing("t", path="ice/n/t")))
    assert "from a copy" in result.out
    assert all_right(lakemark)


def test_tables_in_a_bucket_need_no_definition(lakemark, bucket):
    lakemark.environment |= bucket.environment
    write_lake(
        lakemark,
        f"""
        orders = pa.table({{"id": [1, 2], "k": ["a b", "c"]}})
        write_deltalake("{bucket.url}/orders", orders, partition_by=["k"])
        pq.write_to_dataset(pa.table({{"id": [1, 2], "year": [2023, 2024]}}), "items", ["year"])
        """,
    )
    for file in lakemark.folder.glob("items/*/*"):
        bucket.write(file.relative_to(lakemark.folder), file.read_bytes())
    before = bucket.names()
    lakemark.write("q.sql", "select k, year + 1 from orders join items using (id)")
    result = lakemark.run("q.sql", "duckdb", "polars", flags=f"--data {bucket.url}")
    assert "duckdb: reads items in place" in result.out
    assert set(lakemark.executions("status, verified_by, row_count")) == {("ok", "engines", 2)}
    assert bucket.names() == before
    assert bucket.environment["AWS_SECRET_ACCESS_KEY"] not in result.out + result.err


@pytest.mark.parametrize("change", ["add", "rewrite"])
def test_a_table_that_changes_during_the_run_is_named(lakemark, change):
    hive(lakemark)
    file = lakemark.folder / "events/day=2024-01-01/zone=007/0.parquet"
    target = file.with_name("1.parquet") if change == "add" else file
    lakemark.write(
        "steps.py",
        "import pathlib\n"
        "def meddle(context):\n"
        f"    pathlib.Path({str(target)!r}).write_bytes({file.read_bytes()!r})\n",
    )
    steps = [{"file": "steps.py", "function": "meddle"}, {"sql": BY_ZONE["sql"]}]
    query = {"steps": steps, "expect": BY_ZONE["expect"]}
    definition = on(lakemark, {"q": query}, existing("raw.events", path="events"))
    result = lakemark.run(definition, "duckdb@1.5.6", status=0 if change == "add" else 4)
    words = "UNEQUAL data: the table raw.events changed during the run: day=2024-01-01/zone=007"
    assert (words in result.out) == (change == "rewrite")


def test_writes_go_to_a_copy_and_what_cannot_is_refused(lakemark):
    hive(lakemark)
    before = contents(lakemark.folder / "events")
    job = """
        CREATE SCHEMA IF NOT EXISTS mart;
        DELETE FROM raw.events WHERE id = 0;
        CREATE TABLE mart.daily USING delta PARTITIONED BY (day) TBLPROPERTIES ('a' = 'b')
            AS SELECT day, count(*) AS n FROM raw.events GROUP BY day;
        GRANT SELECT ON mart.daily TO analysts;
        SELECT max(n) FROM mart.daily
    """
    table = existing("raw.events", path="events")
    definition = on(lakemark, {"job": {"sql": job, "expect": "n\n2\n"}}, table, dialect="spark")
    assert "leaves out 2 statements" in lakemark.run(definition, flags="--repeat 2").out
    assert all_right(lakemark)

    escape = f"COPY (SELECT 1) TO '{lakemark.folder}/events/new.parquet'"
    definition = on(lakemark, {"fine": "select 1", "escape": escape}, table, dialect="duckdb")
    for command in ("check", "run"):
        assert "take it out of escape" in lakemark(command, definition, status=2).err
    lakemark.run(definition, flags="--queries fine")
    assert contents(lakemark.folder / "events") == before


@pytest.mark.parametrize(("root", "value"), [("t", "null"), ("t", "NULL"), ("region=eu/t", "a")])
def test_a_folders_name_is_not_misread(lakemark, root, value):
    folder = lakemark.folder / root / f"k={value}"
    folder.mkdir(parents=True)
    pq.write_table(pa.table({"region": ["us"]}), folder / "0.parquet")
    query = {"sql": "select region || '-' || k as both from t", "expect": f"both\nus-{value}\n"}
    lakemark.run(on(lakemark, {"q": query}, existing("t", path=root)))
    assert all_right(lakemark)


def test_a_private_run_names_a_mistake_in_the_definition(lakemark):
    hive(lakemark)
    definition = on(lakemark, {"q": "from t"}, existing("t", path="events", snapshot=3))
    said = lakemark.run(definition, flags="--private", status=2).err
    assert "table 't': 'snapshot' is for Delta and Iceberg" in said


def test_a_step_cannot_delete_from_an_existing_table_however_it_spells_that(lakemark):
    hive(lakemark)
    lakemark.write("steps.py", "def send(context, text):\n    context.sql(text)\n")
    texts = ["DELETE FROM events", "delete from -- old\n events", 'DELETE/*\n*/FROM"events"']
    queries = {
        f"q{at}": {"steps": [{"file": "steps.py", "function": "send", "arguments": {"text": text}}]}
        for at, text in enumerate(texts)
    }
    lakemark.run(on(lakemark, queries, existing("events", path="events")), "duckdb", status=1)
    refused = "error_message like '%is an existing table%'"
    assert len(lakemark.executions("query", refused)) == len(texts)
