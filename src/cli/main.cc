#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <iostream>
#include <nlohmann/json.hpp>
#include <span>

#include "cli/commands.h"
#include "cli/console.h"

namespace lakemark {
namespace {

// The first signal stops the work in good order. A second one ends the process at once; the
// journal and the guards make that safe.
void HandleStopSignals() {
  struct sigaction action{};
  action.sa_handler = [](int) { Interrupt(); };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

int Fail(const std::string& message, ErrorKind kind, bool json, Console& console) {
  const int status = static_cast<int>(kind);
  console.Say("error: " + message);
  if (json) {
    const nlohmann::json error = {{"error", message}, {"exit_status", status}};
    std::cout << error.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
  }
  return status;
}

int Main(std::span<char*> arguments) {
  CLI::App app(
      "Benchmarks data engines against each other. A time counts only if the answer was "
      "right and the conditions were equal.",
      "lakemark");
  app.set_version_flag("--version", "lakemark " + VersionText());
  app.require_subcommand(0, 1);
  Console console;
  Invocation invocation;
  invocation.context.on_message = [&](const std::string& message) { console.Say(message); };
  invocation.context.on_progress = [&](const Progress& progress) {
    invocation.progress_lines ? console.Log(progress) : console.Show(progress);
  };
  if (isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0)
    invocation.context.confirm = [&](const std::string& question) { return console.Ask(question); };
  AddCommands(app, invocation);
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
    if (!invocation.action) {
      std::cerr << app.help();
      return static_cast<int>(ErrorKind::kBadInput);
    }
    HandleStopSignals();
    const Report report = invocation.action();
    console.Clear();
    std::cout << (invocation.json && !report.json.empty() ? report.json + "\n" : report.text);
    if (!std::cout.flush())
      return Fail("cannot write the output", ErrorKind::kFailed, false, console);
    return report.exit_status;
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    const bool json = std::ranges::count(arguments, std::string_view("--json")) > 0;
    return Fail(std::string(error.what()) + "; see --help", ErrorKind::kBadInput, json, console);
  } catch (const Error& error) {
    return Fail(error.what(), error.kind(), invocation.json, console);
  } catch (const std::exception& error) {
    return Fail(error.what(), ErrorKind::kFailed, invocation.json, console);
  }
}

}  // namespace
}  // namespace lakemark

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  return lakemark::Main({arguments, static_cast<std::size_t>(count)});
}
