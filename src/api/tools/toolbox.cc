#include <algorithm>

#include "api/context.h"
#include "api/hosting.h"
#include "api/tools/project_files.h"
#include "api/tools/tool.h"
#include "api/tools/tool_job.h"
#include "base/error.h"
#include "base/json_values.h"
#include "base/paths.h"
#include "base/reach.h"
#include "base/strings.h"
#include "base/units.h"
#include "codegen/side.h"
#include "harness/skills.h"
#include "lakemark/agents.h"

namespace lakemark {
namespace {

// Codex gives up on a call after 60 s.
constexpr double kUsualWaitSeconds = 20, kLongestWaitSeconds = 50;
constexpr double kSecondsToCancel = 45;
constexpr std::size_t kMostJobsKept = 100;

double WaitIn(const Json& given) {
  const Json seconds = given.value(kWaitArgument, Json());
  return seconds.is_null() ? kUsualWaitSeconds
                           : std::clamp(seconds.get<double>(), 0.0, kLongestWaitSeconds);
}

Json ReadSkill(const std::string& path) {
  std::vector<std::string> known;
  for (const auto& [name, text] : SkillFiles()) {
    if (name == path) return {{"text", text}};
    known.push_back(name);
  }
  throw BadInput("there is no '{}'; there are: {}", path, Join(known, ", "));
}

}  // namespace

class Toolbox::State {
 public:
  using OnProgress = std::function<void(const std::string&)>;

  State(const ToolOptions& options, const Context& context)
      : options_(options), files_{fs::canonical(fs::current_path()), StoreLocation(context)} {}

  const std::vector<Tool> tools = LoadTools();

  Json Call(const Tool& tool, const Json& given, const std::stop_token& stop,
            const OnProgress& on_progress) {
    tool.CheckTypes(given);
    for (const auto& argument : tool.arguments) {
      for (const auto& value : argument.ValuesIn(given)) CheckValue(argument, value);
    }
    if (tool.kind == "own") return DoHere(tool.name, given, stop, on_progress);
    if (tool.kind == "read") return Read(tool, given, stop);
    const std::string id = Start(tool, given);
    Json status = Await(id, WaitIn(given), stop, on_progress);
    // Nobody will learn its id.
    if (stop.stop_requested()) Find(id)->Stop(kSecondsToCancel);
    return status;
  }

 private:
  struct Entry {
    std::string id;
    bool measures = false;
    std::shared_ptr<ToolJob> job;
  };

  void CheckValue(const ToolArgument& argument, const std::string& value) const {
    if (argument.is == "path") files_.RequireReadable(value);
    if (argument.is == "output") files_.RequireWritable(value);
    if (argument.is != "engine" || value == "local") return;
    if (const std::string name = ParseSpecification(value).name; IsEnginePath(name))
      files_.RequireReadable(name);
    RequireNoTypedSecret(ChooseSides({value}, DefaultAllowance(), kProfilesFile).front());
  }

  Command CommandFor(const Tool& tool, const Json& given) const {
    std::vector<std::string> flags = {"--json", "--progress", "--store=" + files_.store.string()};
    if (!given.value("max_cost", Json()).is_null()) {
      if (!options_.allow_billable) throw BadInput("{}", kNoOptIn);
      flags.emplace_back("--yes");
    }
    Command command{tool.CommandLine(given, flags),
                    {{kReachVariable, files_.project.string() + "\n" + files_.store.string()}}};
    command.arguments.insert(command.arguments.begin(), OwnProgram());
    return command;
  }

  Json Read(const Tool& tool, const Json& given, const std::stop_token& stop) const {
    ToolJob job(CommandFor(tool, given));
    if (job.Wait(tool.most_seconds, stop)) return job.Result();
    job.Stop(0);
    SweepScratchFolders();
    throw Failure("it was stopped after {}; ask for less", FormatSeconds(tool.most_seconds));
  }

  std::string Start(const Tool& tool, const Json& given) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, measures, job] : jobs_) {
      if (job->Wait(0) || (!measures && tool.kind != "measure")) continue;
      throw BadInput(
          "{} is still running, and nothing may disturb an engine that is timed; wait with "
          "job_status, or use cancel_job",
          id);
    }
    if (jobs_.size() >= kMostJobsKept) {
      if (!jobs_.front().job->Wait(0))
        throw BadInput("too many jobs are running; wait for {}", jobs_.front().id);
      jobs_.erase(jobs_.begin());
    }
    auto job = std::make_shared<ToolJob>(CommandFor(tool, given));
    return jobs_
        .emplace_back(fmt::format("job-{}", ++started_), tool.kind == "measure", std::move(job))
        .id;
  }

  std::shared_ptr<ToolJob> Find(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(jobs_, id, &Entry::id);
    if (found == jobs_.end())
      throw BadInput(
          "there is no job '{}'; jobs end with their server, but list_runs has their results", id);
    return found->job;
  }

  Json Await(const std::string& id, double seconds, const std::stop_token& stop,
             const OnProgress& on_progress) {
    const auto job = Find(id);
    job->Wait(seconds, stop, on_progress);
    Json status = {{"job", id}};
    status.update(job->Status());
    const Json error = status.value("/result/error"_json_pointer, Json(""));
    if (error.get<std::string>().find(kAskForYes) != std::string::npos)
      status["advice"] = options_.allow_billable
                             ? "ask the user what it may cost, and give that as max_cost"
                             : kNoOptIn;
    return status;
  }

  Json DoHere(const std::string& name, const Json& given, const std::stop_token& stop,
              const OnProgress& on_progress) {
    if (name == "read_skill") return ReadSkill(given["path"]);
    if (name == "write_file") return files_.Write(given["path"].get<std::string>(), given["text"]);
    if (name == "read_file") {
      const Json offset = given.value("offset", Json());
      return files_.Read(given["path"].get<std::string>(),
                         offset.is_null() ? 0 : offset.get<std::int64_t>());
    }
    if (name == "cancel_job") Find(given["job"])->Stop(kSecondsToCancel);
    return Await(given["job"], WaitIn(given), stop, on_progress);
  }

  static constexpr const char* kNoOptIn =
      "billed engines are not allowed; only the user can change that, by starting `lakemark mcp "
      "--allow-billable`";

  ToolOptions options_;
  ProjectFiles files_;
  std::mutex mutex_;
  std::vector<Entry> jobs_;
  int started_ = 0;
};

Toolbox::Toolbox(const ToolOptions& options, const Context& context)
    : state_(std::make_unique<State>(options, context)) {}

Toolbox::~Toolbox() = default;

std::string Toolbox::List() const {
  return DumpJson(JsonArray(state_->tools, std::mem_fn(&Tool::Describe)));
}

bool Toolbox::Has(const std::string& name) const {
  return std::ranges::count(state_->tools, name, &Tool::name) > 0;
}

Toolbox::Reply Toolbox::Call(const std::string& name, const std::string& arguments,
                             const std::stop_token& stop,
                             const std::function<void(const std::string&)>& on_progress) try {
  const auto tool = std::ranges::find(state_->tools, name, &Tool::name);
  const Json given = Json::parse(arguments, nullptr, false);
  if (tool == state_->tools.end()) throw BadInput("there is no tool '{}'", name);
  if (!given.is_object()) throw BadInput("the arguments must be a JSON object");
  Json reply = state_->Call(*tool, given, stop, on_progress);
  if (name != "sql") RoundFigures(reply);
  return {DumpJson(FitForAnAgent(reply)),
          reply.contains("error") || reply.value("state", "") == "failed"};
} catch (const std::exception& error) {
  return {DumpJson(FitForAnAgent({{"error", error.what()}})), true};
}

}  // namespace lakemark
