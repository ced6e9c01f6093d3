#include "runner/install.h"

#include "base/environments.h"
#include "base/error.h"
#include "base/folders.h"
#include "base/paths.h"
#include "base/pattern.h"
#include "base/process.h"
#include "base/strings.h"
#include "codegen/engine_sql.h"
#include "codegen/render.h"
#include "codegen/script.h"

namespace lakemark {
namespace {

bool IsBuild(const Side& side, EngineBuild::Kind kind) {
  return side.build && side.build->kind == kind;
}

struct Needs {
  Packages conda;
  Packages python{Packages::Source::kPython};
  std::vector<std::string> prepare;

  explicit Needs(const Side& side) {
    const Json values = EngineSql(side, {}).values();
    if (side.engine.server && !side.remote && !side.build)
      conda.names = Render(side.engine.server->conda_packages, values);
    if (side.route != Route::kPython) return;
    if (const auto& hosted = side.engine.hosted; hosted && !hosted->packages.empty()) {
      python.names = Render(hosted->packages, values);  // The adapter runs on the platform.
      return;
    }
    const PythonRule& rule = side.engine.python.value();
    for (auto& name : Render(rule.conda_packages, values)) conda.names.push_back(std::move(name));
    // Builds come and go, so what only some runs need is left for their first use.
    if (!side.build) prepare = Render(rule.prepare, values);
    python.names = PythonPackages(side);
    // Without the engine's own folder, so that lakemark can be moved.
    python.variant = ReplaceAll(Join(prepare, " "), side.engine.file.parent_path().string(), "");
    if (side.build) python.variant += side.build->id + side.build->path.string();
  }
};

// A wheel may be for one version of Python alone.
fs::path InterpreterFor(const EngineBuild& build, const Notify& notify) {
  if (build.kind == EngineBuild::Kind::kVenv) return build.path / "bin/python";
  const auto tags = FindAll("-cp3([0-9]+)-cp3[0-9]+-", build.path.filename());
  if (tags.empty() || tags.front().groups[1] == "12") return {};
  return Packages{.names = {"python=3." + tags.front().groups[1]}}.Install(notify) / "bin/python";
}

// The user's venv is never changed. Ours has what else is needed, and looks there first.
void PutVenvFirst(const fs::path& venv, const fs::path& ours) {
  WriteAtomically(SitePackages(ours) / "lakemark_build.pth",
                  fmt::format("import site, sys; ours = sys.path.pop(); site.addsitedir({}); "
                              "sys.path.append(ours)\n",
                              DumpJson(SitePackages(venv).string())));
}

void UseHome(const Side& side, Installation& installed) {
  installed.home = side.build.value().path;
  for (const auto& pattern : side.engine.builds.python_path) {
    for (const auto& path : MatchPaths(installed.home, pattern))
      installed.python_path.push_back(path);
  }
}

}  // namespace

std::map<std::string, std::string> Installation::Environment() const {
  std::map<std::string, std::string> variables;
  std::string path = EnvironmentVariable("PATH").value_or("/usr/bin:/bin");
  if (!conda.empty()) {
    path = (conda / "bin:").string() + path;
    variables[kCondaVariable] = conda;
  }
  if (!home.empty()) path = (home / "bin:").string() + path;
  variables["LAKEMARK_BUILD"] = home;
  if (!python.empty()) {
    path = python.parent_path().string() + ":" + path;
    variables.insert({{"PYTHONPATH", Join(python_path, ":")},
                      {"PYTHONHOME", ""},
                      {"PYTHONNOUSERSITE", "1"},
                      {"PYTHONUTF8", "1"}});
  }
  variables["PATH"] = path;
  return variables;
}

bool IsInstalled(const Side& side) {
  const Needs needs(side);
  return (needs.conda.names.empty() || needs.conda.installed()) &&
         (needs.python.names.empty() || needs.python.installed());
}

fs::path InstallBucketPackages(const Side& side, const Notify& notify) {
  const auto names = Render(side.engine.adbc.value().bucket_packages, EngineSql(side, {}).values());
  return Packages{.names = names}.Install(notify);
}

Installation InstallEngine(const Side& side, const Notify& notify) try {
  Needs needs(side);
  Installation installed;
  if (IsBuild(side, EngineBuild::Kind::kHome)) UseHome(side, installed);
  if (!needs.conda.names.empty()) installed.conda = needs.conda.Install(notify);
  if (needs.python.names.empty()) return installed;
  installed.python = needs.python.folder() / "bin/python";
  if (side.build) needs.python.interpreter = InterpreterFor(*side.build, notify);
  needs.python.Install(notify, [&] {
    if (IsBuild(side, EngineBuild::Kind::kVenv))
      PutVenvFirst(side.build->path, needs.python.folder());
    if (needs.prepare.empty()) return;
    Command command{needs.prepare, installed.Environment(), needs.python.folder()};
    command.arguments.insert(command.arguments.begin(), installed.python);
    if (const auto output = RunCommand(command); !output.exit.ok()) {
      throw Failure("could not finish installing {}:\n{}", side.label, Trim(output.err));
    }
  });
  return installed;
} catch (const Error& error) {
  if (!side.build || error.kind() == ErrorKind::kInterrupted) throw;
  throw BuildFault(side, error.what());
}

Error BuildFault(const Side& side, std::string_view cause) {
  return BadInput("{}: the build {} does not load: {}", side.label,
                  side.build.value().path.string(), cause);
}

std::vector<std::string> ReleasesBetween(Side side, const std::string& low, const std::string& high,
                                         const Notify& notify) {
  side.version = "{version}";  // Marks the package that is the engine itself.
  if (side.engine.python) side.route = Route::kPython;
  const Needs needs(side);
  for (const Packages* packages : {&needs.conda, &needs.python}) {
    for (const auto& name : packages->names) {
      if (name.find(side.version) == std::string::npos) continue;
      return VersionsBetween(packages->source, name.substr(0, name.find_first_of("[=")), low, high,
                             notify);
    }
  }
  throw Failure("no package of {} is named with its version", side.engine.name);
}

}  // namespace lakemark
