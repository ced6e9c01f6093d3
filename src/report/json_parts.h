#pragma once

#include "analysis/changes.h"
#include "analysis/comparison.h"
#include "base/json.h"

/// What several JSON reports hold.
namespace lakemark {

Json RunJson(const RunRecord& run);
/// `object`, with the contrast's keys.
Json WithContrast(Json object, const Contrast& contrast);
Json ChangesJson(const std::vector<Change>& changes);

}  // namespace lakemark
