#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

namespace lakemark {

/// Follows one query's times on one engine for the sign of a result cache: a first execution that
/// did work which most later ones did not. It answers as they come, so that a run which is killed
/// leaves no such time unmarked.
class ResultCacheWatch {
 public:
  /// Gives the executions whose standing this one changes, and whether each is now suspected.
  std::map<std::size_t, bool> Add(std::size_t execution, double seconds);

 private:
  std::optional<double> first_seconds_;
  std::vector<std::size_t> later_;
  std::size_t quick_ = 0;
  bool suspected_ = false;
};

}  // namespace lakemark
