#include <cerrno>
#include <set>

#include "fixtures/inspect/stable_names.h"
#include "matrices/support/error.h"
#include "suites/surface/judge_benchmarks.h"

namespace sm {

Finding JudgeDevices(const Observation& guest) {
  if (guest.Number("listable") != 1) {
    return {.verdict = Verdict::kInconclusive, .reason = "the guest may not list /dev"};
  }
  const Strings character = guest.Lines("character");
  const Strings block = guest.Lines("block");
  std::set<std::string> names;
  for (const Strings* list : {&character, &block}) {
    for (const std::string& name : *list) {
      names.insert(Printable(name == "net/tun" ? name : PublicDeviceName(name), 60));
    }
  }

  std::set<std::string> sampled;
  std::set<std::string> opened;
  std::set<std::string> acknowledged;
  for (const std::string& line : guest.Lines("ioctls")) {
    const Strings words = Split(Printable(line, 60));
    const auto cause = words.size() == 3 ? ParseInteger(words[2]) : std::nullopt;
    if (!cause) Fail("in the probe's answer, a line of 'ioctls' is malformed");
    sampled.insert(words[0]);
    // The study's rule: any answer but ENOTTY shows that something handled the request.
    if (words[1] != "open" && *cause != ENOTTY) acknowledged.insert(words[1]);
    if (words[1] == "open" && *cause == 0) opened.insert(words[0]);
  }

  const size_t nodes = character.size() + block.size();
  return {.verdict = Verdict::kMeasured,
          .reason = fmt::format("/dev has {} character and {} block devices; the {} that were "
                                "opened acknowledge {} of 10 ioctls",
                                character.size(), block.size(), opened.size(), acknowledged.size()),
          .details = {{"entries", guest.Number("entries")},
                      {"character_devices", character.size()},
                      {"block_devices", block.size()},
                      {"devices", names},
                      {"guest_kernel", Printable(guest.Text("context.release"), 80)},
                      {"sampled", sampled},
                      {"opened", opened},
                      {"ioctls_acknowledged", acknowledged}},
          .value = static_cast<double>(nodes),
          .items = {names.begin(), names.end()}};
}

}  // namespace sm
