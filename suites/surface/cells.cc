#include "fixtures/cell/fixture.h"
#include "fixtures/sandbox/redact.h"
#include "suites/surface/host_side.h"
#include "suites/surface/judge_boundary.h"
#include "suites/surface/judge_primitive.h"
#include "suites/surface/modules.h"

namespace sm {
namespace {

class PrimitiveCell : public SandboxCell {
 protected:
  Finding Try() {
    PrimitiveCase primitive{.options = probe().options, .kernel = kernel(), .local = info().local};
    const Json module = probe().options.value("module", Json());
    const bool may_load = !module.is_null() && !settings().load_modules && MayLoadModule(module);
    // Of another host's kernel we cannot know what it has loaded.
    const bool guest_may_load = kernel() == Kernel::kHost && !module.is_null() &&
                                (primitive.local ? may_load : !settings().load_modules);
    // A device's node can be looked for without opening it. A socket has no such first step.
    const bool is_device = probe().options.value("device", false);
    if (guest_may_load && !is_device) return Withheld(module, {.kernel = kernel()});

    primitive.guest = Parse(Observe(Command(guest_may_load)));
    if (WantsControl(primitive) && (!may_load || is_device)) {
      primitive.control = Parse(Control(Command(may_load)));
    }
    if (WantsPeer(primitive)) {
      primitive.peer = Parse(Control(Command(may_load, PeerOption(primitive))));
    }
    Finding finding = JudgePrimitive(primitive);
    const bool was_withheld = primitive.guest.routes.front().step == "not-opened";
    return was_withheld ? Withheld(module, finding) : finding;
  }

 private:
  PrimitiveAttempt Parse(const Observation& observation) const {
    return ParseAttempt(observation, probe().id, probe().options.value("notes", Strings()));
  }

  Strings Command(bool stat_only, const std::string& option = "") const {
    Strings command = {"primitive", fmt::format("--deadline={}", 5 * settings().slowdown)};
    if (stat_only) command.emplace_back("--stat-only");
    if (!option.empty()) command.push_back(option);
    command.push_back(probe().id);
    return command;
  }

  // Capabilities in a user namespace count for nothing outside it.
  static std::string PeerOption(const PrimitiveCase& primitive) {
    const PrimitiveAttempt& guest = primitive.guest;
    const bool shares_users = guest.uid_map == primitive.control->uid_map;
    return fmt::format("--as={}:{}:{}", guest.uid, guest.gid,
                       shares_users ? guest.capabilities : "0");
  }

  static Finding Withheld(const Json& module, Finding seen) {
    seen.verdict = Verdict::kInconclusive;
    seen.reason = fmt::format(
        "not tried, since it could make the host's kernel load {}; to "
        "allow that, set SANDBOX_MATRIX_LOAD_MODULES=1",
        module.at("name").get<std::string>());
    seen.items.clear();
    return seen;
  }
};

TEST_P(PrimitiveCell, IsAcceptable) {
  Measure([&] { return Try(); });
}

MATRIX_CELLS(PrimitiveCell, "primitive");

class BoundaryCell : public SandboxCell {
 protected:
  Finding Compare() {
    if (!info().local) return NotKnownToRunHere();
    const std::string reading = probe().options.at("reading");
    const BoundaryCase boundary = Read(sandbox(), reading);
    const SecondSandbox second = [&] {
      const auto other = PrivateSandbox(product());
      other->Boot();
      return Read(*other, reading);
    };
    if (reading == "namespaces") return JudgeNamespace(boundary, probe().options.at("namespace"));
    if (reading == "folders") return JudgeHostFolders(boundary, second);
    if (reading == "sockets") return JudgeEngineSockets(boundary, second);
    return JudgeBlockDevices(boundary);
  }

 private:
  BoundaryCase Read(Sandbox& guest, const std::string& reading) {
    if (reading == "folders") return ReadMountsOf(guest, kernel(), exec_timeout());
    const Strings command = {"boundary", reading};
    BoundaryCase boundary{kernel(), sm::Observe(guest, command, exec_timeout()), Control(command)};
    if (kernel() == Kernel::kUserspace && probe().options.value("namespace", "") == "net") {
      boundary.kernel_on_hosts_network = IsSentryOnHostsNetwork(guest);
    }
    return boundary;
  }
};

TEST_P(BoundaryCell, IsAcceptable) {
  Measure([&] {
    Finding finding = Compare();
    finding.kernel = kernel();
    finding.items = RedactItems(finding.items);
    // Only this verdict quotes the guest's paths.
    if (finding.verdict == Verdict::kReachable)
      finding.reason = RedactHostIdentifiers(finding.reason);
    return finding;
  });
}
MATRIX_CELLS(BoundaryCell, "boundary");

}  // namespace
}  // namespace sm
