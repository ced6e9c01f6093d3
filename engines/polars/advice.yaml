out_of_memory:
  advice: Polars has no limit of its own, so lakemark stopped it. Give more --memory, or a smaller --scale.
unknown_name: {match: [ColumnNotFoundError, unable to find column, was not found]}
bad_value: {match: [conversion from]}
type_mismatch: {match: [cannot compare, SchemaError]}
syntax_error: {match: [SQLSyntaxError]}
