#include "experiment/answer_reads.h"

#include <algorithm>
#include <limits>

#include "base/batches.h"
#include "base/folders.h"

namespace lakemark {
namespace {

// Reading a written table back may take far longer than the query that changed it.
constexpr double kLeastSecondsToRead = 600;

}  // namespace

RequestMaker::RequestMaker(fs::path folder, const Experiment& experiment)
    : folder_(std::move(folder)),
      timeout_seconds_(experiment.conditions.timeout_seconds),
      most_bytes_held_(std::numeric_limits<std::int64_t>::max()) {
  for (const auto& side : experiment.sides) {
    most_bytes_held_ = std::min(most_bytes_held_, MostBytesHeld(side.allowance));
  }
  fs::create_directories(folder_);
}

Lane RequestMaker::NextLane(const std::string& query) {
  return {query, folder_ / std::to_string(++answers_)};
}

RunRequest RequestMaker::Run(const std::vector<const CompiledQuery*>& queries) {
  RunRequest request{{}, timeout_seconds_, most_bytes_held_};
  for (const auto* query : queries) {
    request.lanes.push_back(NextLane(query->name()));
    if (query->source->among_streams())
      request.lanes.back().connection = query->source->stream() - 1;
  }
  if (request.lanes.front().connection)
    request.most_bytes_held = MostBytesHeldInStreams(most_bytes_held_, queries.size());
  return request;
}

CollectRequest RequestMaker::Collect(const std::string& query, const std::string& read,
                                     int connection) {
  return {NextLane(query), connection, read, std::max(timeout_seconds_, kLeastSecondsToRead)};
}

Fault FaultOf(const Refusal& refusal) {
  return {refusal.unsupported ? Status::kUnsupported : Status::kError, refusal.code,
          refusal.message};
}

void RequireRows(Outcome& outcome) {
  if (outcome.fault || (outcome.answer && fs::exists(*outcome.answer))) return;
  outcome.answer.reset();
  outcome.fault = {Status::kError, "no_answer", "the engine reported success, but gave no result"};
}

void ReviewRun(const CompiledQuery& query, Outcome& outcome) {
  if (!outcome.fault) {
    if (query.steps.back().returns_rows) RequireRows(outcome);
    return;
  }
  // Only a lane that began has a time, and it reports each step that it finished.
  const bool failed_in_a_step = outcome.fault->status == Status::kError && outcome.seconds > 0 &&
                                outcome.steps.size() < query.steps.size();
  if (!failed_in_a_step || query.steps.size() == 1) return;
  const CompiledStep& step = query.steps[outcome.steps.size()];
  if (!step.call) outcome.fault->message.insert(0, step.where.ToString() + ": ");
}

void AddRunRows(const CompiledQuery& query, const Outcome& outcome, Answer& answer) {
  if (!outcome.answer) return;
  if (query.answering_statement() == &query.steps.back()) {
    answer.files.push_back(*outcome.answer);
  } else {
    fs::remove(*outcome.answer);
  }
}

void AddReadRows(const std::string& read, const Outcome& outcome, Answer& answer) {
  (IsCheckRead(read) ? answer.violations : answer.files).push_back(*outcome.answer);
}

void JoinFolders(Answer& answer) {
  for (fs::path& part : answer.files) {
    if (!fs::is_directory(part)) continue;
    const fs::path folder = part;
    WriteBatches(OpenBatches(ListFolder(folder)), part.replace_extension(".joined.parquet"));
    fs::remove_all(folder);
  }
}

}  // namespace lakemark
