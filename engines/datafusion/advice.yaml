out_of_memory:
  advice: DataFusion's hash joins do not spill. Give more --memory, or add ,datafusion.optimizer.prefer_hash_join=false.
unknown_function: {match: [Invalid function]}
unknown_name: {match: [No field named, "' not found"]}
bad_value: {match: [Cannot cast, Error parsing]}
type_mismatch: {match: [Cannot coerce, Cannot infer common]}
syntax_error: {match: [ParserError]}
