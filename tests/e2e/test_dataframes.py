"""Steps that are written once, in the DataFrame API, and held to their SQL."""

import pytest

STEPS = """
def top(context, by):
    f = context.functions
    rank = f.row_number().over(context.window.orderBy(f.col("n").desc(), f.col("k").desc()))
    best = context.frame("T").withColumn("place", rank).filter(f.col("place") <= 2)
    return best.orderBy(by).select("k", "n")
"""
TIES = {"t": "k,n\na,9\nb,5\nc,5\nd,1\n"}


def query(by, same_as="top.sql"):
    step = {"file": "steps.py", "function": "top", "arguments": {"by": by}}
    return {"steps": [step], "verify": {"same_as": same_as}}


def test_the_sql_gives_the_order_the_ties_and_a_second_opinion(lakemark):
    lakemark.write("steps.py", STEPS)
    lakemark.write("top.sql", "select k, n from t order by n desc limit 2")
    lakemark.write("other.sql", "select k, n + 1 from t order by n desc limit 2")
    queries = {
        "right": query("place"),
        "reversed": query("n"),
        "other": query("place", "other.sql"),
    }
    lakemark.run(lakemark.define(queries, TIES), "sail", "sqlite", status=5)
    assert lakemark.executions("engine, query, status, verified_by", "engine = 'sail'") == [
        ("sail", "right", "ok", "engines"),
        ("sail", "reversed", "disputed", "none"),
        ("sail", "other", "disputed", "none"),
    ]
    assert set(lakemark.executions("status", "engine = 'sqlite'")) == {("unsupported",)}


def test_same_as_is_checked_with_the_definition(lakemark):
    lakemark.write("steps.py", STEPS)
    lakemark.write("top.sql", "select nope from t")
    assert "top.sql:1" in lakemark("check", lakemark.define({"a": query("n")}, TIES), status=2).err
    plain = lakemark.define({"a": {"sql": "select 1", "verify": {"same_as": "top.sql"}}})
    assert "the last step must be one" in lakemark("check", plain, status=2).err


@pytest.mark.parametrize(
    ("engine", "scale", "evidence"),
    [
        ("sail", 0.01, "expected"),
        pytest.param("sail", 0.05, "engines", marks=pytest.mark.slow),
        pytest.param("spark", 0.01, "expected", marks=pytest.mark.slow),
    ],
)
def test_all_of_tpch_dataframe_is_verified(lakemark, engine, scale, evidence):
    lakemark.run("tpch_dataframe", engine, flags=f"--scale {scale}")
    assert lakemark.executions("status, verified_by") == [("ok", evidence)] * 22
