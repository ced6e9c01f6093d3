// lakemark-worker BUNDLE
//
// Runs a bundle through its engine's ADBC driver. It reads requests on standard input and writes
// events to the file that LAKEMARK_EVENTS names; docs/extending.md describes both.

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <deque>
#include <iostream>

#include "base/error.h"
#include "base/folders.h"
#include "base/interrupt.h"
#include "base/paths.h"
#include "base/units.h"
#include "codegen/bundle.h"
#include "runner/worker/lanes.h"

namespace lakemark {
namespace {

Json LinkFiles(const fs::path& folder, const fs::path& answer) {
  fs::create_directory(answer);
  int parts = 0;
  for (const auto& file : ListFolder(folder))
    fs::create_hard_link(file, answer / fmt::format("{}.parquet", ++parts));
  if (parts == 0) return {{"status", "error"}, {"message", "no Parquet file was written"}};
  return {{"status", "ok"}, {"seconds", 0}, {"answer", answer}, {"parts", parts}};
}

class Worker {
 public:
  Worker(const fs::path& bundle, const fs::path& events)
      : plan_(bundle), database_(plan_), events_(Descriptor::Open(events, O_WRONLY | O_APPEND)) {}

  [[noreturn]] void Serve(const sigset_t& stop_signals) {
    std::thread([this] { ReadRequests(); }).detach();
    std::thread([this, stop_signals] {
      if (int signal = 0; sigwait(&stop_signals, &signal) == 0) Cancel();
    }).detach();
    while (const auto request = NextRequest()) {
      id_ = request->at("id");
      try {
        Emit("done", Handle(*request));
      } catch (const DriverError& error) {
        Emit("failed", {{"code", error.code()}, {"message", error.what()}});
      } catch (const std::exception& error) {
        Emit("failed", {{"code", "worker"}, {"message", error.what()}});
      }
      if (request->at("op") == "close") _exit(0);
    }
    database_.Teardown();
    _exit(0);
  }

 private:
  void ReadRequests() {
    for (std::string line; std::getline(std::cin, line);) {
      Json request = Json::parse(line);
      if (request.at("op") == "cancel") return Cancel();
      const std::scoped_lock lock(mutex_);
      requests_.push_back(std::move(request));
      news_.notify_all();
    }
    const std::scoped_lock lock(mutex_);
    no_more_ = true;
    news_.notify_all();
  }

  void Cancel() {
    RequestInterrupt();
    database_.CancelAll();
    const std::scoped_lock lock(mutex_);
    news_.notify_all();
  }

  std::optional<Json> NextRequest() {
    std::unique_lock lock(mutex_);
    news_.wait(lock, [&] { return !requests_.empty() || no_more_ || Interrupted(); });
    if (requests_.empty() || Interrupted()) return std::nullopt;
    Json request = std::move(requests_.front());
    requests_.pop_front();
    return request;
  }

  // If nobody listens any more, all that is left to do is to tidy up.
  void Emit(const char* event, const Json& fields = Json::object()) const {
    Json line = {{"id", id_}, {"event", event}};
    line.update(fields);
    try {
      events_.Write(DumpJson(line) + "\n", "events");
    } catch (const Error&) {
      RequestInterrupt();
    }
  }

  Json Handle(const Json& request) {
    const auto op = request.at("op").get<std::string>();
    if (op == "hello") return {{"protocol", kProtocolVersion}};
    if (op == "setup") {
      return database_.Setup(request.at("load"), request.at("flush"),
                             request.value("abandoned", std::vector<std::string>{}));
    }
    if (op == "run") return Execute(TimedWork(request), request.at("timeout"));
    if (op == "collect") {
      LaneWork work = UntimedWork(request);
      if (const fs::path& folder = work.steps.front().folder; !folder.empty())
        return {{"lanes", Json::array({LinkFiles(folder, work.answer.concat(".parquet"))})}};
      return Execute({std::move(work)}, request.at("timeout"));
    }
    if (op == "restore") {
      database_.Restore(request.at("group"));
    } else if (op != "close") {
      throw Failure("unknown request '{}'", op);
    } else if (request.at("keep") != true) {
      database_.Teardown();
    }
    return Json::object();
  }

  std::vector<LaneWork> TimedWork(const Json& request) const {
    const std::int64_t most_bytes_held = request.at("most_bytes_held");
    std::vector<LaneWork> work;
    for (const auto& lane : request.at("lanes")) {
      work.push_back({lane.value("connection", work.size()), plan_.Steps(lane.at("query")),
                      lane.at("answer").get<std::string>(),
                      lane.at("to_parquet") == true ? -1 : most_bytes_held});
    }
    return work;
  }

  LaneWork UntimedWork(const Json& request) const {
    return {request.at("connection"),
            {plan_.Read(request.at("query"), request.at("read"))},
            request.at("answer").get<std::string>(),
            16 * kMebibyte};
  }

  Json Execute(std::vector<LaneWork> work, double timeout_seconds) {
    Lanes lanes(database_, std::move(work));
    const bool all_ended = lanes.Wait(timeout_seconds);
    Emit("stopped");
    if (all_ended) return {{"lanes", lanes.Report()}};
    Emit("done", {{"lanes", lanes.Report()}, {"exiting", true}});
    _exit(1);
  }

  Plan plan_;
  PlannedDatabase database_;
  Descriptor events_;
  Json id_;
  std::mutex mutex_;
  std::condition_variable news_;
  std::deque<Json> requests_;
  bool no_more_ = false;
};

}  // namespace
}  // namespace lakemark

int main(int count, char** arguments) try {
  const auto events = lakemark::EnvironmentVariable("LAKEMARK_EVENTS");
  if (count != 2 || !events) {
    std::cerr << "usage: LAKEMARK_EVENTS=FILE lakemark-worker BUNDLE < REQUESTS\n";
    return 2;
  }
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGTERM);
  sigprocmask(SIG_BLOCK, &stop_signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  lakemark::Worker(arguments[1], *events).Serve(stop_signals);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  _exit(1);
}
