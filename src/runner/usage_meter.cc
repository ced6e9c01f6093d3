#include "runner/usage_meter.h"

#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <sstream>

#include "base/machine.h"

namespace lakemark {
namespace {

std::int64_t NumberAt(const std::string& text, const std::string& field) {
  const auto at = text.find(field);
  return at == std::string::npos ? 0 : std::strtoll(&text[at + field.size()], nullptr, 10);
}

std::int64_t KibibytesAt(const std::string& status, const std::string& field) {
  return NumberAt(status, field) * 1024;
}

double SecondsOfTicks(double ticks) { return ticks / static_cast<double>(sysconf(_SC_CLK_TCK)); }

// Far finer than the ticks in /proc.
double OwnCpuSeconds(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double EndedChildrensCpuSeconds(pid_t process) {
  constexpr std::size_t kUser = 13, kSystem = 14;
  const auto fields = StatFields(process);
  return fields.size() > kSystem
             ? SecondsOfTicks(std::stod(fields[kUser]) + std::stod(fields[kSystem]))
             : 0;
}

// Between vfork and exec, a child shows all of its parent's memory as its own. Java starts many so.
bool IsInItsParentsMemory(pid_t process) {
  constexpr std::size_t kParent = 1, kFlags = 6, kSize = 20;
  constexpr std::uint64_t kHasNotExecuted = 0x40;
  const auto own = StatFields(process);
  if (own.size() <= kSize || (std::stoull(own[kFlags]) & kHasNotExecuted) == 0) return false;
  const auto parents = StatFields(std::stoi(own[kParent]));
  return parents.size() > kSize && parents[kSize] == own[kSize];
}

std::int64_t WrittenBytes(const std::vector<pid_t>& processes) {
  std::int64_t bytes = 0;
  for (const pid_t process : processes)
    bytes += NumberAt(ReadProc(std::to_string(process) + "/io"), "\nwrite_bytes:");
  return bytes;
}

}  // namespace

UsageMeter::UsageMeter(int cpus) : cpus_(AllowedCpus()) {
  cpus_.resize(std::min<std::size_t>(cpus_.size(), cpus));
}

std::int64_t UsageMeter::Memory(const Members& members, bool at_peak) {
  std::int64_t own = 0, most_shared = 0;
  for (const pid_t member : members) {
    if (IsInItsParentsMemory(member)) continue;
    const std::string status = ReadProc(std::to_string(member) + "/status");
    own += KibibytesAt(status, "RssAnon:");
    if (at_peak) own += KibibytesAt(status, "VmHWM:") - KibibytesAt(status, "VmRSS:");
    most_shared = std::max(most_shared, KibibytesAt(status, "RssShmem:"));
  }
  most_memory_seen_ = std::max(most_memory_seen_, own + most_shared);
  return own + most_shared;
}

std::int64_t UsageMeter::MemoryBytes() { return Memory(tree_.Descendants(guards_), false); }

double UsageMeter::CpuSeconds() { return CpuSeconds(tree_.Descendants(guards_)); }

double UsageMeter::CpuSeconds(const Members& members) const {
  double seconds = 0;
  for (const pid_t guard : guards_) seconds += EndedChildrensCpuSeconds(guard);
  for (const pid_t member : members) {
    seconds += OwnCpuSeconds(member) + EndedChildrensCpuSeconds(member);
  }
  return seconds;
}

double UsageMeter::BusySeconds() const {
  double ticks = 0;
  std::istringstream lines(ReadProc("stat"));
  for (std::string line; std::getline(lines, line) && line.starts_with("cpu");) {
    std::istringstream fields(line.substr(3));
    int cpu = 0;
    double user = 0, nice = 0, system = 0, skipped = 0, stolen = 0;
    fields >> cpu >> user >> nice >> system >> skipped >> skipped >> skipped >> skipped >> stolen;
    if (line[3] != ' ' && std::ranges::binary_search(cpus_, cpu))
      ticks += user + nice + system + stolen;
  }
  return SecondsOfTicks(ticks) - OwnCpuSeconds(0);
}

void UsageMeter::Begin() {
  most_memory_seen_ = 0;
  peaks_were_reset_ = true;
  const Members members = tree_.Descendants(guards_);
  for (const pid_t member : members) {
    // The kernel keeps each process's peak, and so catches those between our samples.
    std::ofstream reset("/proc/" + std::to_string(member) + "/clear_refs");
    peaks_were_reset_ &= static_cast<bool>(reset << "5" << std::flush);
  }
  written_before_ = WrittenBytes(members);
  busy_before_ = BusySeconds();
  cpu_before_ = CpuSeconds(members);
}

Usage UsageMeter::End() {
  const Members members = tree_.Descendants(guards_);
  const double own = std::max(0.0, CpuSeconds(members) - cpu_before_);
  const double others = std::max(0.0, BusySeconds() - busy_before_ - own);
  Memory(members, peaks_were_reset_);
  return {own, most_memory_seen_, others, WrittenBytes(members) - written_before_};
}

}  // namespace lakemark
