out_of_memory:
  advice: Give more --memory, raise spark.sql.shuffle.partitions, or stop a large broadcast with spark.sql.autoBroadcastJoinThreshold=-1.
spilled:
  advice: Tasks spilled to disk; ext_stages names the stage. Raise spark.sql.shuffle.partitions, or give more --memory.
plan_changed:
  advice: Spark chose another plan. See both in `lakemark report`; check spark.sql.autoBroadcastJoinThreshold and spark.sql.adaptive.enabled.
division_by_zero: {match: [DIVIDE_BY_ZERO]}
overflow: {match: [ARITHMETIC_OVERFLOW, CAST_OVERFLOW]}
unknown_function: {match: [UNRESOLVED_ROUTINE]}
unknown_name: {match: [TABLE_OR_VIEW_NOT_FOUND, UNRESOLVED_COLUMN]}
bad_value: {match: [CAST_INVALID_INPUT, CANNOT_PARSE_TIMESTAMP]}
type_mismatch: {match: [DATATYPE_MISMATCH]}
syntax_error: {match: [PARSE_SYNTAX_ERROR]}
