#include "verify/result_cache.h"

#include <utility>

namespace lakemark {
namespace {

constexpr double kLeastSecondsWorthCaching = 0.1;
constexpr double kCachedSpeedUp = 20;

}  // namespace

std::map<std::size_t, bool> ResultCacheWatch::Add(std::size_t execution, double seconds) {
  if (!first_seconds_) {
    first_seconds_ = seconds;
    return {};
  }
  if (*first_seconds_ < kLeastSecondsWorthCaching) return {};
  quick_ += seconds * kCachedSpeedUp < *first_seconds_ ? 1 : 0;
  const bool were_suspected = std::exchange(suspected_, 2 * quick_ > later_.size());
  std::map<std::size_t, bool> changes;
  if (suspected_ != were_suspected) {
    for (const std::size_t earlier : later_) changes[earlier] = suspected_;
  }
  if (suspected_) changes[execution] = true;
  later_.push_back(execution);
  return changes;
}

}  // namespace lakemark
