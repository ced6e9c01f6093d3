#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

/// Finding the user's files. Lists are in natural order, and leave out hidden names.
namespace lakemark {

/// What `written` means in a file that is in `folder`. "~/" is the home folder.
fs::path ResolvePath(const fs::path& folder, const std::string& written);

/// Absolute and without "." or "..". A file that is a link keeps its own name.
fs::path AbsolutePath(const fs::path& path);

/// With its dot, in lower case.
std::string ExtensionOf(const fs::path& path);

void SortNaturally(std::vector<fs::path>& paths);

/// Which names a search passes over, besides hidden ones.
enum class Skip { kNothing, kUnderscored };

std::vector<fs::path> ListFolder(const fs::path& folder, Skip skip = Skip::kNothing);

/// Everything but folders, at any depth. Follows links, but enters no folder twice.
std::vector<fs::path> FilesBelow(const fs::path& folder, Skip skip = Skip::kNothing);

/// The file or folder called `pattern` if there is one, and else what its *, ?, [] and ** match.
/// Wildcards pass over names that start with "_". Throws bad input when there is no match.
std::vector<fs::path> MatchPaths(const fs::path& folder, const std::string& pattern);

/// A list in SQL of patterns that match these files alone: ['a', 'b'].
std::string SqlListOf(const std::vector<fs::path>& files);

/// "data/ordrs.csv: no such file or folder; did you mean 'data/orders.csv'?"
std::string NoSuchPath(const fs::path& path);

}  // namespace lakemark
