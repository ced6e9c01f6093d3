#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/json.h"

namespace lakemark {

/// What a bundle recorded when it was run by hand. docs/extending.md describes it.
struct Transcript {
  fs::path file;
  Json began;
  std::vector<Json> replies;  ///< From the second line on.

  /// Throws bad input if it is damaged, or from a later lakemark.
  static Transcript Read(const fs::path& file);
};

/// `path` is an events.jsonl, or a folder with some at most three levels down.
std::vector<fs::path> FindTranscripts(const fs::path& path);

}  // namespace lakemark
