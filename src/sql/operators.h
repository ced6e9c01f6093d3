#pragma once

#include <array>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sql/translator.h"

namespace lakemark {

/// What a query asks for, whatever plan an engine makes of it. docs/guides/workload.md says how
/// each counts.
enum Operator {
  kScans,
  kJoins,
  kAggregates,
  kWindows,
  kSorts,
  kUnions,
  kWrites,
  kScalarUdfs,
  kVectorizedUdfs,
  kGroupedUdfs,
  kTableUdfs,
};

constexpr std::array<const char*, 11> kOperatorNames = {
    "scans",  "joins",       "aggregates",      "windows",      "sorts",     "unions",
    "writes", "scalar_udfs", "vectorized_udfs", "grouped_udfs", "table_udfs"};

/// A count for each operator.
using Operators = std::array<int, kOperatorNames.size()>;

void Add(const Operators& more, Operators& sum);

/// "3 scans, 2 joins, 1 sort", or "nothing".
std::string InWords(const Operators& operators);

/// An entry for each statement of a text, which is empty if it cannot be parsed.
using CountedSql = std::vector<std::optional<Operators>>;

struct CountedQuery {
  Operators operators{};
  std::set<std::string> tables;  ///< By physical name: those whose scans were counted.
};

struct DialectText {
  std::string dialect;
  std::string text;
};

/// Only numbers come back, and only they are cached.
std::vector<CountedSql> CountOperators(const std::vector<DialectText>& texts);

/// For each of `queries`, which are the definition's: the sum over its steps, or its `same_as`.
/// Empty for one that is not all SQL, or cannot be parsed. A view counts wherever it is read.
/// `choose` may pick an override in place of the definition's own text.
std::vector<std::optional<CountedQuery>> OperatorsOf(
    const std::vector<const Query*>& queries, const BenchmarkDefinition& definition,
    const std::function<SqlSource(const Sql&)>& choose = {});

}  // namespace lakemark
