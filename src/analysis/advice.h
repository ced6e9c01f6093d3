#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/summary.h"
#include "base/files.h"

namespace lakemark {

/// Gives failures their stable codes, and each code what to do about it.
class Advice {
 public:
  /// The first file names every code. Each later one, an engine's own, comes before those before
  /// it. Throws bad input.
  static Advice Load(const std::vector<fs::path>& files);

  /// Of a query whose status is not ok.
  std::string CodeOf(const QuerySummary& summary) const;
  const std::string& For(const std::string& code) const { return advice_.at(code); }

 private:
  std::vector<std::pair<std::string, std::string>> marks_;  // A text in lower case, and its code.
  std::map<std::string, std::string> advice_;
};

}  // namespace lakemark
