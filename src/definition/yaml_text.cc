#include "definition/yaml_text.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <cctype>

#include "base/folders.h"
#include "base/storage.h"

namespace lakemark {

std::string YamlText(const std::string& text) {
  YAML::Emitter emitter;
  bool unused = false;
  const bool ordinary = !text.empty() &&
                        std::isalpha(static_cast<unsigned char>(text.front())) != 0 &&
                        !YAML::convert<bool>::decode(YAML::Node(text), unused);
  emitter << (ordinary ? YAML::Auto : YAML::DoubleQuoted) << text;
  return emitter.c_str();
}

std::string YamlPath(const fs::path& path, const fs::path& folder) {
  if (IsUrl(path.native())) return YamlText(path);
  const std::string relative = AbsolutePath(path).lexically_relative(folder);
  return YamlText(relative.starts_with('~') ? "./" + relative : relative);
}

std::string YamlOfTable(const std::string& kind, const std::string& name, const fs::path& path,
                        const fs::path& folder) {
  return fmt::format("  - kind: {}\n    name: {}\n{}", kind, YamlText(name),
                     path.empty() ? "" : "    path: " + YamlPath(path, folder) + "\n");
}

std::string YamlOfFoundTable(const CreatedResource& table, const fs::path& folder,
                             const std::string& name) {
  const auto yaml = [&](const char* kind, const auto& found) {
    return YamlOfTable(kind, name.empty() ? found.name : name, found.where.file, folder);
  };
  if (const auto* existing = std::get_if<ExistingResource>(&table))
    return yaml("existing", *existing);
  return yaml("table", std::get<TableResource>(table));
}

}  // namespace lakemark
