unknown_name: {match: [TABLE_OR_VIEW_NOT_FOUND, table not found, cannot resolve attribute, missing from the schema]}
bad_value: {match: [Cannot cast, Error parsing]}
type_mismatch: {match: [Cannot coerce, Cannot infer common]}
