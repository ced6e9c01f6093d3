#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/operators.h"

namespace lakemark {

/// SQLite joins at most 64 tables.
constexpr int kMostOfAnOperator = 60;

struct RequestedTable {
  std::string name;
  std::int64_t rows = 0;  ///< At scale 1.
  std::string generator;  ///< Instead of `rows`: it is a table of this built-in generator.
};

struct RequestedPattern {
  std::string name;
  std::string table;
  double weight = 1;
  Operators operators{};
  std::string description;
};

struct SuccessCriteria {
  bool verified = true;
  bool every_engine = false;
  double fidelity_points = 10;
  std::string timeout = "10m";
};

/// What Distill writes and Build reads. docs/guides/workload.md describes the file.
struct BenchmarkRequest {
  std::string name;
  std::vector<std::string> engines;
  double scale = 1;
  std::optional<double> covers;  ///< The share of the distilled workload's time.
  std::optional<int> repeat;
  std::optional<std::string> budget, cpus, memory, tier, format;
  std::vector<RequestedTable> tables;
  std::vector<RequestedPattern> patterns;
  SuccessCriteria success;

  const RequestedTable& TableOf(const RequestedPattern& pattern) const;
};

/// Each join and union takes one more input.
inline int LeastScans(const Operators& operators) {
  return operators[kJoins] + operators[kUnions] + 1;
}

/// Throws one bad-input error that lists every fault.
BenchmarkRequest ReadRequest(const fs::path& file);

/// As YAML: the keys that Distill fills.
std::string RequestText(const BenchmarkRequest& request);

fs::path RequestTemplateFile();

/// For each operator, its share of them all, from 0 to 1.
using OperatorMix = std::array<double, kOperatorNames.size()>;
OperatorMix MixOf(const std::vector<RequestedPattern>& patterns);

}  // namespace lakemark
