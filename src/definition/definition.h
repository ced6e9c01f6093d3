#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/diagnostics.h"
#include "base/files.h"
#include "base/types.h"

namespace lakemark {

enum class ArgumentType {
  kNull,
  kBoolean,
  kInteger,
  kDecimal,
  kDouble,
  kText,
  kDate,
  kTimestamp,
  kName
};

/// A value for `{{ name }}`. It becomes a literal of the engine's dialect, or a quoted name.
struct Argument {
  ArgumentType type = ArgumentType::kText;
  /// One value, or with `is_list` any number, which are joined by commas. Each is canonical
  /// text: null, true, -12, 0.0000001, 2024-03-01, 2024-03-01 12:00:00.5
  std::vector<std::string> values;
  bool is_list = false;

  bool operator==(const Argument&) const = default;
};

using Arguments = std::map<std::string, Argument>;

struct SqlText {
  Location where;  ///< Where its first line is.
  std::string text;
};

/// SQL in the definition's dialect, which may hold several statements.
struct Sql {
  SqlText source;
  /// By engine or dialect, from files such as top.spark.sql. Each is written in that engine's own
  /// dialect.
  std::map<std::string, SqlText> overrides;
  Arguments arguments;
};

/// A Python function to call with a context and the step's arguments.
struct Function {
  fs::path file;
  std::map<std::string, fs::path> overrides;
  std::string name;
  Arguments arguments;
};

/// Has SQL, a function, or both; then the function is handed the translated SQL.
struct QueryStep {
  Location where;
  std::optional<Sql> sql;
  std::optional<Function> function;
  std::string into;  ///< A folder, such as sorted/, that its rows are written to, in order.
};

/// The output holds the rows of `table`, in ascending order of these columns.
struct SortRule {
  Location where;
  std::string table;
  std::vector<std::string> by;
};

/// What loosens the comparison of answers. Reports show each of them.
struct Relaxations {
  std::vector<std::string> ignore;          ///< Columns that are not compared.
  std::map<std::string, double> tolerance;  ///< By column: the difference allowed, absolute.
  /// Decimals of different scales agree to one unit of the coarser one, if it has at least this
  /// many places. Six, if not given.
  std::optional<int> decimal_places;
  bool rows_only = false;
};

/// Where a copy of a query runs, once the benchmark is laid out in streams.
struct StreamPlace {
  std::string query;  ///< As the definition names it, and likewise its group.
  std::string group;
  int stream = 0;                  ///< 0 is the power test.
  std::optional<int> refresh_set;  ///< From 1, if it is a refresh.
};

struct Query {
  Location where;
  std::string name;
  std::string description;
  std::vector<QueryStep> steps;
  /// The tables whose content is the answer. If empty, the last statement's rows are. A name that
  /// ends in / is a folder of Parquet files.
  std::vector<std::string> writes;
  /// The right answer at this scale: CSV with a header, or Parquet.
  std::optional<fs::path> expect;
  Relaxations relaxations;
  std::optional<Sql> answer;  ///< Untimed queries that stand for the result.
  std::optional<Sql> check;   ///< Untimed queries that return the violations.
  /// Likewise, but run by the embedded DuckDB, in its own SQL, with the rows as the table `answer`.
  std::optional<Sql> answer_check;
  std::optional<SortRule> sorted;
  bool agree = false;  ///< Answers that pass a check must also be equal.
  /// The tables that it takes in whole, so that its speed can be given in rows a second.
  std::vector<std::string> input;
  /// SQL with the same answer as the steps. It says how the rows are ordered, and the witness runs
  /// it.
  std::optional<Sql> same_as;
  std::optional<StreamPlace> place;
  std::optional<double> runs_per_month;  ///< Its weight in the workload's time and cost.
  std::string twin;  ///< An earlier query that does the same work in a plainer way.

  bool has_check() const { return check || answer_check || sorted; }
  /// What results call it. `name` is unique, and so differs from copy to copy.
  const std::string& shown_name() const { return place ? place->query : name; }
  int stream() const { return place ? place->stream : 0; }
  /// It runs while other streams do.
  bool among_streams() const { return place && place->stream > 0 && !place->refresh_set; }
};

struct QueryGroup {
  Location where;
  std::string name;
  bool serial = true;  ///< One at a time and in order, or else all submitted together.
  std::vector<Query> queries;
};

struct Keys {
  std::vector<std::string> primary_key;
  std::vector<std::vector<std::string>> indexes;
};

/// A table made of the user's Parquet, CSV or JSON-lines files.
struct TableResource {
  Location where;
  std::string name;             ///< May be qualified: raw.orders.
  std::vector<fs::path> files;  ///< At least one, in natural order.
  std::vector<Column> columns;  ///< Those that were declared; the rest are inferred.
  Keys keys;
};

/// What one engine's catalog calls a table.
struct CatalogName {
  std::vector<std::string> parts;  ///< Those that were not quoted are in lower case.
  std::optional<std::int64_t> snapshot;
};

/// A table that the user has already, and that engines read where it is.
struct ExistingResource {
  Location where;
  std::string name;
  /// An absolute path or a URL: Parquet, Delta or Iceberg. Empty if it is only in catalogs.
  std::string path;
  std::optional<std::int64_t> snapshot;                        ///< The newest, if not given.
  std::map<std::string, std::vector<std::string>> partitions;  ///< The values to keep, by key.
  std::map<std::string, CatalogName> catalog;  ///< By a side's label or engine, in lower case.
  std::vector<Column> columns;                 ///< Those that were declared.
  Keys keys;
  bool scan = true;  ///< Whether lakemark may read all of it, to count, check or copy it.
};

/// How staged files are cut into rows. Blank ones are passed over.
struct FileLayout {
  std::string separator;  ///< Between fields. Without one, a row is one text, `record`.
  bool header = false;
  std::string terminator;   ///< Of a record, if that is not the end of a line.
  std::string pattern;      ///< What each record must match, if anything.
  std::string encoding;     ///< json or parquet, in place of all those.
  std::string compression;  ///< gzip or zstd; for Parquet, the codec.

  /// delimited, records, json or parquet.
  std::string format() const {
    return !encoding.empty() ? encoding : separator.empty() ? "records" : "delimited";
  }
  /// Of the files' names, by which engines know how to unpack them: ".csv.gz".
  std::string ending() const {
    if (encoding == "parquet") return ".parquet";
    const char* packed = compression == "gzip" ? ".gz" : compression == "zstd" ? ".zst" : "";
    return std::string(encoding.empty() ? ".csv" : ".json") + packed;
  }
};

/// Files that are never converted or loaded, so that each query that reads them parses them.
struct FilesResource {
  Location where;
  std::string name;
  std::string generator;  ///< If it has one, `paths` are within its raw output.
  fs::path folder;        ///< Or else they are relative to this.
  std::vector<std::string> paths;
  std::vector<Column> columns;
  FileLayout layout;
  /// Instead of `paths` and `columns`: DuckDB's SQL on the tables before it, whose rows are written
  /// to `count` files.
  std::optional<SqlText> rows;
  int count = 1;
};

/// A column of made-up values. Each is drawn as a whole number from `low` to `high`, which stands
/// for itself, a decimal's digits, a double's millionths, a day, a second, or one of the texts.
struct SyntheticColumn {
  Column column;
  std::int64_t low = 0;
  std::int64_t high = 0;
  bool unique = false;             ///< It counts the rows instead, from 1.
  bool skew = false;               ///< Low values are far more frequent.
  double nulls = 0;                ///< The share of the rows.
  int length = 0;                  ///< Of a text.
  std::vector<std::string> texts;  ///< If they are not made up.
};

struct SyntheticTable {
  std::string name;
  std::int64_t rows = 0;  ///< At the definition's scale.
  std::vector<SyntheticColumn> columns;
};

constexpr const char* kSyntheticGenerator = "generated";
constexpr int kDoubleSteps = 1'000'000;

/// The tables of a built-in generator, or all those of `kind: generated`, at the definition's
/// scale.
struct DatasetResource {
  Location where;
  std::string generator;
  /// By table. The generator itself knows the primary keys.
  std::map<std::string, std::vector<std::vector<std::string>>> indexes;
  int refresh_sets = 0;                ///< For the data of refreshes: how many sets a round uses.
  std::vector<SyntheticTable> tables;  ///< For `kSyntheticGenerator`.
};

struct ViewResource {
  Location where;
  std::string name;
  Sql sql;
};

/// A Python function that SQL can call.
struct FunctionResource {
  Location where;
  std::string name;
  Function function;
  std::vector<ColumnType> arguments;
  ColumnType returns;
  std::vector<Column> columns;  ///< Instead of `returns`, if it gives any number of rows.
  bool vectorized = false;      ///< It takes and returns Arrow arrays.
  bool grouped = false;         ///< It is called for each group, with a list for each argument.

  /// Engines then call it with lists of rows, which the translation packs and unpacks.
  bool packs_rows() const { return grouped || !columns.empty(); }
};

using CreatedResource = std::variant<TableResource, ExistingResource, FilesResource,
                                     DatasetResource, ViewResource, FunctionResource>;

/// A list or a range, as text.
struct Choices {
  std::int64_t size = 0;
  std::function<std::string(std::int64_t)> at;
};

/// How a stream gets its own value of an argument.
struct Draw {
  std::string argument;
  std::vector<Choices> parts;  ///< One of each, joined.
  std::int64_t count = 0;      ///< For a list: that many different ones, of the only part.
  std::string unlike;          ///< An earlier argument, which this must not equal.
  std::string follows;         ///< An earlier argument, whose place in its choices this takes.
};

/// What the definition says under `streams`.
struct StreamRules {
  bool power_test = false;
  std::vector<std::vector<std::string>> orders;    ///< Stream after stream, and then round again.
  std::map<std::string, std::vector<Draw>> draws;  ///< By query, in the order of drawing.
  std::vector<CreatedResource> refresh_resources;
  std::vector<Query> before;  ///< The refreshes before and after the queries of the power test.
  std::vector<Query> after;
};

struct StreamChoice {
  int streams = 1;
  std::int64_t seed = 1;
  bool refresh = true;
};

/// A benchmark at one scale: paths are resolved, files are read, and arguments have their values.
struct BenchmarkDefinition {
  Location where;
  std::string name;
  std::string description;
  std::string notice;  ///< Printed with every result, for suites derived from a standard.
  std::string dialect = "postgres";
  std::string time_zone = "UTC";
  std::optional<double> scale;        ///< Empty when nothing in the definition has a scale.
  std::vector<std::string> packages;  ///< What its Python needs from PyPI.
  std::vector<CreatedResource> created_resources;
  std::vector<QueryGroup> query_groups;
  StreamRules stream_rules;
  std::optional<StreamChoice> streams;  ///< What it was laid out for, if it was.
  bool is_private = false;              ///< No value of a cell may reach the store or a report.
  std::optional<std::int64_t> supplied_queries;  ///< How many, if a script supplies them.
  bool has_copy = false;          ///< That script reads the user's own copy of something.
  bool is_bare_sql = false;       ///< It was made of .sql files, with no YAML.
  std::optional<int> cold_tries;  ///< It is run cold, with this many tries of each query.

  template <typename Resource>
  std::vector<const Resource*> resources() const {
    std::vector<const Resource*> found;
    for (const auto& resource : created_resources) {
      if (const auto* one = std::get_if<Resource>(&resource)) found.push_back(one);
    }
    return found;
  }
};

}  // namespace lakemark
