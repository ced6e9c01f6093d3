#include "analysis/advice.h"

#include "base/strings.h"
#include "base/yaml.h"

namespace lakemark {

Advice Advice::Load(const std::vector<fs::path>& files) {
  Advice all;
  Diagnostics faults;
  std::vector<std::string> codes;
  for (const auto& file : files) {
    const YamlNode root = YamlNode::Load(file, faults);
    if (&file != &files.front()) root.AllowKeys(codes);
    decltype(marks_) marks;
    for (const auto& entry : root.Entries()) {
      entry.AllowKeys({"match", "advice"});
      if (&file == &files.front()) codes.push_back(entry.key());
      std::string& advice = all.advice_[entry.key()];
      advice = entry["advice"].Text(advice);
      for (const auto& mark : entry["match"].Texts()) marks.emplace_back(Lower(mark), entry.key());
    }
    all.marks_.insert(all.marks_.begin(), marks.begin(), marks.end());
  }
  faults.ThrowIfAny();
  return all;
}

std::string Advice::CodeOf(const QuerySummary& summary) const {
  if (summary.status != "error")
    return advice_.contains(summary.status) ? summary.status : "not_run";
  // Later lines tend to quote the query, whose words must not be taken for the engine's.
  const std::string code = Lower(summary.error_code), message = Lower(summary.error_message);
  for (const std::string& text : {message.substr(0, message.find('\n')), message}) {
    for (const auto& [mark, cause] : marks_) {
      if (code == mark || text.find(mark) != std::string::npos) return cause;
    }
  }
  return "engine_error";
}

}  // namespace lakemark
