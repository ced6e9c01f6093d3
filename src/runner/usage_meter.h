#pragma once

#include <cstdint>
#include <vector>

#include "runner/process_tree.h"
#include "runner/protocol.h"

namespace lakemark {

/// Measures all the processes of one engine, which descend from its guards.
class UsageMeter {
 public:
  /// The engine keeps to the first `cpus` of ours.
  explicit UsageMeter(int cpus);

  void Watch(std::vector<pid_t> guards) { guards_ = std::move(guards); }

  /// What they hold now, without the files that they have mapped.
  std::int64_t MemoryBytes();
  /// Since they started, with that of the processes that have ended.
  double CpuSeconds();

  void Begin();
  Usage End();

 private:
  using Members = std::vector<pid_t>;

  std::int64_t Memory(const Members& members, bool at_peak);
  double CpuSeconds(const Members& members) const;
  /// The time that the engine's CPUs have spent on anything but this process.
  double BusySeconds() const;

  std::vector<int> cpus_;
  std::vector<pid_t> guards_;
  ProcessTree tree_;
  double cpu_before_ = 0;
  double busy_before_ = 0;
  std::int64_t written_before_ = 0;
  std::int64_t most_memory_seen_ = 0;
  bool peaks_were_reset_ = false;
};

}  // namespace lakemark
