// `batch`: several readings in one exec; see wire/batch.h.
#include "guest_probes/wire/batch.h"

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/own_child.h"

namespace sm::probe {
namespace {

int RunBatch(const Arguments& arguments) {
  const std::chrono::seconds deadline(std::stoi(arguments.at(0)));
  std::vector<wire::Record> answers;
  for (const wire::Call& call : wire::SplitCalls({arguments.begin() + 1, arguments.end()})) {
    // Each of a primitive's routes has a child already. One more might pass a limit on processes.
    const bool has_own_children = call.at(0) == "primitive";
    const auto read = [&] { return TakeReading(call); };
    answers.push_back(has_own_children ? read() : ReadInOwnChild(read, deadline));
  }
  return Answer(wire::JoinAnswers(answers));
}

const Command kBatchCommand("batch", RunBatch);

}  // namespace
}  // namespace sm::probe
