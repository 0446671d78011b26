// `batch`: several readings in one exec; see wire/batch.h.
#include "guest_probes/wire/batch.h"

#include <unistd.h>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/own_child.h"

namespace sm::probe {
namespace {

// Empty unless the child finished: a record that was cut short does not decode.
wire::Record ReadInOwnChild(const wire::Call& call, std::chrono::seconds deadline) {
  const SharedMemory memory(wire::kMaxRecordBytes + 1);
  char* const text = static_cast<char*>(memory.get());
  RunInOwnChild(
      [&] {
        // A child that cannot be killed must not keep the exec's streams open.
        close(STDOUT_FILENO);
        close(STDERR_FILENO);
        wire::Encode(TakeReading(call)).copy(text, wire::kMaxRecordBytes);
      },
      deadline);
  return wire::Decode(text).record.value_or(wire::Record());
}

int RunBatch(const Arguments& arguments) {
  const std::chrono::seconds deadline(std::stoi(arguments.at(0)));
  std::vector<wire::Record> answers;
  for (const wire::Call& call : wire::SplitCalls({arguments.begin() + 1, arguments.end()})) {
    // Each of a primitive's routes has a child already. One more might pass a limit on processes.
    const bool has_own_children = call.at(0) == "primitive";
    answers.push_back(has_own_children ? TakeReading(call) : ReadInOwnChild(call, deadline));
  }
  return Answer(wire::JoinAnswers(answers));
}

const Command kBatchCommand("batch", RunBatch);

}  // namespace
}  // namespace sm::probe
