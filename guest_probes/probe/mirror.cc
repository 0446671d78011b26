// `mirror MILLISECONDS WORD...`: shows how a product passes a call on. It waits that long. Keys:
// words, which counts them; each word under its index; and begin and end, in milliseconds since the
// epoch, which tell whether two calls overlapped.
#include <chrono>
#include <thread>

#include "guest_probes/probe/command.h"

namespace sm::probe {
namespace {

std::string MillisecondsNow() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::to_string(std::chrono::floor<std::chrono::milliseconds>(now).count());
}

int Mirror(const Arguments& arguments) {
  if (arguments.empty()) return Refuse("usage: mirror MILLISECONDS WORD...");
  wire::Record record = {{"begin", MillisecondsNow()},
                         {"words", std::to_string(arguments.size() - 1)}};
  for (size_t i = 1; i < arguments.size(); ++i) record[std::to_string(i - 1)] = arguments[i];
  std::this_thread::sleep_for(std::chrono::milliseconds(std::stoul(arguments[0])));
  record["end"] = MillisecondsNow();
  return Answer(record);
}

const Command kMirrorCommand("mirror", Mirror);

}  // namespace
}  // namespace sm::probe
