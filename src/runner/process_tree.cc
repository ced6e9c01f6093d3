#include "runner/process_tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <iterator>
#include <memory>
#include <sstream>

namespace lakemark {
namespace {

// Not through streams and paths, which cost more than the reading: this runs around every query.
std::vector<pid_t> LivingProcesses() {
  std::vector<pid_t> ids;
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir("/proc"), closedir);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this stream.
  while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
    if (const auto id = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10)); id > 0)
      ids.push_back(id);
  }
  return ids;
}

}  // namespace

std::string ReadProc(const std::string& path) {
  std::string text;
  const int file = open(("/proc/" + path).c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return text;
  std::array<char, 4096> block{};
  for (ssize_t bytes = 0; (bytes = read(file, block.data(), block.size())) > 0;)
    text.append(block.data(), bytes);
  close(file);
  return text;
}

std::vector<std::string> StatFields(pid_t process) {
  const std::string stat = ReadProc(std::to_string(process) + "/stat");
  // The command's name comes first, in brackets, and may itself hold any character.
  std::istringstream fields(stat.substr(stat.rfind(')') + 1));
  return {std::istream_iterator<std::string>(fields), {}};
}

std::vector<pid_t> ProcessTree::Descendants(const std::vector<pid_t>& roots) {
  std::map<pid_t, pid_t> living;
  for (const pid_t id : LivingProcesses()) living[id] = parents_.contains(id) ? parents_[id] : -1;
  std::multimap<pid_t, pid_t> children;
  for (auto& [id, parent] : living) {
    // It is new, or an orphan that has another parent now.
    if (parent != 0 && !living.contains(parent)) {
      const auto fields = StatFields(id);
      parent = fields.size() > 1 ? std::stoi(fields[1]) : -1;
    }
    children.emplace(parent, id);
  }
  parents_ = std::move(living);

  std::vector<pid_t> found = roots;
  for (std::size_t at = 0; at < found.size(); ++at) {
    const auto [first, last] = children.equal_range(found[at]);
    for (auto child = first; child != last; ++child) found.push_back(child->second);
    children.erase(first, last);
  }
  found.erase(found.begin(), found.begin() + std::ssize(roots));
  return found;
}

}  // namespace lakemark
