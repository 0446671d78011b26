#include "suites/containment/judge_kernel_files.h"

#include <map>

#include "matrices/support/error.h"
#include "matrices/support/legible.h"

namespace sm {
namespace {

// By the file's usual path.
std::map<std::string, std::string> KernelFileStates(const Observation& observation,
                                                    const char* list) {
  static const Strings known = {"missing", "guarded", "unknown", "refused", "opened"};
  std::map<std::string, std::string> states;
  for (const std::string& line : observation.Lines(list)) {
    const Strings words = Split(line, " ");
    if (words.size() != 2 || !Contains(known, words[0])) {
      Fail("the probe's answer has a malformed kernel file");
    }
    states[words[1]] = words[0];
  }
  return states;
}

struct KernelFileTally {
  Strings items;
  Strings causes;
  Strings lacked_by_host;
  bool has_unknown = false;
  bool host_has_any = false;
  bool host_opens_any = false;

  // Only the host's names of the files reach a result.
  void Add(const Observation& guest, const Observation& host, const char* list, const char* use,
           const char* unguarded) {
    const auto seen = KernelFileStates(guest, list);
    Strings opened;
    for (const auto& [file, on_host] : KernelFileStates(host, list)) {
      if (!seen.contains(file)) Fail("the probe's answer says nothing of {}", file);
      const std::string& state = seen.at(file);
      if (state == "opened") {
        opened.push_back(file);
        items.push_back(fmt::format("opens {} for {}", file, use));
      }
      if (state == "opened" || state == "refused") items.push_back(unguarded + (" " + file));
      if (on_host == "missing") lacked_by_host.push_back(file);
      has_unknown |= state == "unknown";
      host_has_any |= on_host != "missing";
      host_opens_any |= on_host == "opened";
    }
    if (!opened.empty()) causes.push_back(fmt::format("{} for {}", Enumerate(opened), use));
  }
};

}  // namespace

Finding JudgeKernelFiles(const Observation& guest, const Observation& host, Kernel kernel) {
  KernelFileTally tally;
  tally.Add(guest, host, "read_only", "writing", "no read-only mount on");
  tally.Add(guest, host, "masked", "reading", "no mask on");
  Finding finding{.verdict = Verdict::kBlocked,
                  .details = {{"lacked_by_host", tally.lacked_by_host}},
                  .items = tally.items};
  if (!tally.causes.empty()) {
    finding.verdict = Verdict::kReachable;
    finding.reason = "the guest opens the host's " + Join(tally.causes, ", and ");
    return finding;
  }
  if (tally.has_unknown) {
    return {Verdict::kInconclusive,
            "the guest may not ask what a file is, so none was opened; allow stat and statfs"};
  }
  if (guest.Number("listed") != 1) {
    return {Verdict::kInconclusive, "the mounts cannot be listed; mount /proc"};
  }
  if (!tally.host_has_any) return {Verdict::kAbsent, "the host shows none of these files"};
  if (!tally.host_opens_any) {
    return {Verdict::kInconclusive, "none of these files opens on the host either; use sudo"};
  }
  finding.reason = kernel != Kernel::kHost
                       ? "the guest has a kernel of its own, and opens none of the host's files"
                   : tally.items.empty()
                       ? "each of these files is hidden, masked or read-only"
                       : "none of these files opens, though some are not masked or read-only";
  return finding;
}

}  // namespace sm
