timeout:
  advice: SQLite joins by nested loops, so it needs an index on each join key. Declare them under `indexes`, or give a longer --timeout.
spilled:
  advice: SQLite sorted in temporary files. Give more --memory, which sets its cache.
unknown_function: {match: [no such function]}
unknown_name: {match: [no such table, no such column]}
type_mismatch: {match: [datatype mismatch]}
