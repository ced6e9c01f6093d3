"""One small job on a real Spark, and what is refused before Java starts. See also tests/engines."""

import pytest
from s3_server import free_ports

pytestmark = pytest.mark.long


def test_a_job_is_verified_under_settings_that_are_read_back(lakemark):
    query = {"sql": "select yes, sum(x) from t group by yes", "expect": "yes,n\ntrue,4\nfalse,2\n"}
    definition = lakemark.define({"sums": query}, {"t": "yes,x\ntrue,1\nfalse,2\ntrue,3\n"})
    engine = "spark,spark.sql.shuffle.partitions=3,spark.sql.codegen.cache.maxEntries=77"
    result = lakemark.run(definition, engine, flags="--format iceberg --cpus 1 --memory 2GiB")
    assert "could not" not in result.out
    assert lakemark.executions("status, verified_by") == [("ok", "expected")]
    [(read_back,)] = lakemark.sql("select read_back from dim_deployment")
    assert read_back == {
        "threads": "1",
        "memory": "2048MiB",
        "time_zone": "UTC",
        "spark.sql.shuffle.partitions": "3",
        "spark.sql.codegen.cache.maxEntries": "77",
    }
    stages = "select input_rows, shuffle_write_rows, shuffle_read_rows from ext_stages"
    assert lakemark.sql(f"{stages} order by stage") == [(3, 2, 0), (0, 0, 2)]
    assert lakemark.sql("select count(*) from fact_steps where phase = 'compile'") == [(1,)]


@pytest.mark.parametrize(
    ("engine", "status", "message"),
    [
        ("spark,master=spark://127.0.0.1:PORT", 1, "master at 127.0.0.1:PORT cannot be reached"),
        ("spark,memory=512MiB", 2, "each driver needs 896 MiB"),
        ("spark,remote=sc://127.0.0.1:PORT/;token=hunter2", 1, "reached: Connection refused"),
    ],
)
def test_what_cannot_work_says_why(lakemark, abc, engine, status, message):
    port = str(free_ports(1)[0])
    result = lakemark.run(abc, engine.replace("PORT", port), status=status)
    assert message.replace("PORT", port) in result.err
    assert "hunter2" not in result.out + result.err
