# What --tier takes. lakemark.yaml can add to these, amend one or replace it; docs/engines.md says how.
#
# Prices are US dollars an hour, on demand, in the eastern United States, for the whole shape with
# its driver. They are list prices as third parties quoted them on the dates given, not yours.
#   snowflake       2.00 a credit (Standard edition), on a first-generation warehouse. Snowflake
#                   does not publish its hardware; an X-Small is commonly put at 8 CPUs.
#   databricks      each m5d.2xlarge: 0.452 for EC2, and 1.37 DBU at 0.15 (Jobs Compute, Premium)
#   emr-serverless  each core with its 4 GB: 0.052624 + 4 x 0.0057785
#   fabric          0.18 for a capacity unit, which is 2 cores
tiers:
  xsmall: {cpus: 1, memory: 4GiB}
  small: {cpus: 2, memory: 8GiB}
  medium:
    cpus: 8
    memory: 32GiB
    engines:
      snowflake: {size: XSMALL, generation: 1, price_per_hour: 2.00, price_date: 2026}
      databricks: {node_type: m5d.2xlarge, workers: 1, photon: false, price_per_hour: 1.315, price_date: 2026-04}
      emr-serverless: {executors: 2, executor_cores: 4, price_per_hour: 0.757, price_date: 2026-06}
      fabric: {executors: 1, executor_cores: 8, price_per_hour: 1.44, price_date: 2026}
  large:
    cpus: 32
    memory: 128GiB
    engines:
      snowflake: {size: MEDIUM, generation: 1, price_per_hour: 8.00, price_date: 2026}
      databricks: {node_type: m5d.2xlarge, workers: 4, photon: false, price_per_hour: 3.288, price_date: 2026-04}
      emr-serverless: {executors: 8, executor_cores: 4, price_per_hour: 2.575, price_date: 2026-06}
      fabric: {executors: 4, executor_cores: 8, price_per_hour: 3.60, price_date: 2026}
  xlarge:
    cpus: 128
    memory: 512GiB
    engines:
      snowflake: {size: XLARGE, generation: 1, price_per_hour: 32.00, price_date: 2026}
      databricks: {node_type: m5d.2xlarge, workers: 16, photon: false, price_per_hour: 11.178, price_date: 2026-04}
      emr-serverless: {executors: 32, executor_cores: 4, price_per_hour: 9.846, price_date: 2026-06}
      fabric: {executors: 16, executor_cores: 8, price_per_hour: 12.24, price_date: 2026}
