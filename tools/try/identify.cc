#include "tools/try/identify.h"

#include <optional>

#include "matrices/declarations/engines.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

// gVisor makes this up, and other projects have copied it.
constexpr const char* kGvisorKernelVersion = "#1 SMP Sun Jan 10 15:06:54 PST 2016";

struct EngineProgram {
  const char* program;  // A shell pattern.
  const char* engine;
  const char* engine_class;
};

constexpr EngineProgram kEnginePrograms[] = {
    {"bwrap", "bubblewrap", "container"},
    {"crun", "crun", "container"},
    {"firejail", "firejail", "container"},
    {"minijail0", "minijail", "container"},
    {"nsjail", "nsjail", "container"},
    {"runc", "runc", "container"},
    {"systemd-nspawn", "systemd-nspawn", "container"},
    {"runsc", "gvisor", "userspace-kernel"},
    {"cloud-hyperviso*", "cloud-hypervisor", "microvm"},
    {"firecracker", "firecracker", "microvm"},
    {"qemu-system-*", "qemu", "microvm"},
};

struct EngineSeen {
  std::string engine;
  ProgramSeen program;
};

// Each once, the nearest to the probe first.
std::vector<EngineSeen> EnginesSeen(const Sighting& seen, const std::string& engine_class) {
  std::vector<EngineSeen> engines;
  for (const ProgramSeen& program : seen.programs) {
    for (const EngineProgram& known : kEnginePrograms) {
      if (known.engine_class != engine_class || !MatchesAny(program.name, {known.program}))
        continue;
      const auto same = std::ranges::find(engines, known.engine, &EngineSeen::engine);
      if (same == engines.end()) {
        engines.push_back({known.engine, program});
      } else if (same->program.path.empty()) {
        same->program = program;
      }
    }
  }
  return engines;
}

Identification OfClass(const char* engine_class, const char* reason, bool is_local) {
  return {.engine_class = engine_class, .class_reason = reason, .is_local = is_local};
}

bool SharesBootWithHost(const Sighting& seen) {
  return !seen.guest.boot_id.empty() && seen.guest.boot_id == seen.host.boot_id;
}

// A container can fake a kernel's name and its boot id, so a difference alone shows nothing.
Identification ClassSeen(const Sighting& seen) {
  if (seen.is_probe_on_host) {
    return OfClass("container", "the probe ran as a process of the host's kernel", true);
  }
  if (SharesBootWithHost(seen)) {
    return OfClass("container", "the guest has the boot id of the host's kernel", true);
  }
  if (seen.guest.version == kGvisorKernelVersion && seen.host.version != kGvisorKernelVersion) {
    return OfClass("userspace-kernel", "the guest's kernel answers as gVisor does",
                   !EnginesSeen(seen, "userspace-kernel").empty());
  }
  if (!seen.guest.boot_id.empty() && !EnginesSeen(seen, "microvm").empty()) {
    return OfClass("microvm", "a VMM ran, and the guest has a boot id of its own", true);
  }
  return OfClass("container", "assumed, as no other kernel was seen; --class corrects it", false);
}

bool IsProgramOfEngine(const std::string& name) {
  return std::ranges::any_of(kEnginePrograms, [&](const EngineProgram& known) {
    return MatchesAny(name, {known.program});
  });
}

bool MayNameEngine(const std::string& name, const Strings& documented) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || Contains(std::string_view("._+-"), c);
  };
  return !name.empty() && std::isalnum(static_cast<unsigned char>(name.front())) != 0 &&
         std::ranges::all_of(name, is_plain) && !Contains(documented, name) &&
         !EngineMeantBy(name, documented);
}

void NameEngine(const Sighting& seen, const std::string& wrapper, const Strings& documented,
                Identification& found) {
  std::vector<EngineSeen> engines = EnginesSeen(seen, found.engine_class);
  // The operator may have evidence on an engine of their own.
  for (const ProgramSeen& program : seen.programs) {
    const auto is_it = [&](const EngineProgram& known) { return known.engine == program.name; };
    if (engines.empty() && Contains(documented, program.name) &&
        std::ranges::none_of(kEnginePrograms, is_it)) {
      engines.push_back({program.name, program});
    }
  }
  if (!engines.empty()) {
    found.engine = engines.front().engine;
    found.engine_program = engines.front().program.path;
    found.engine_reason = Printable(engines.front().program.name, 40) + " ran the sandbox";
    if (engines.size() > 1) {
      found.engine_reason +=
          fmt::format(", inside {}, whose advisories are not checked", engines[1].engine);
    }
  } else if (found.engine_class == "userspace-kernel" && seen.guest.release.ends_with("-gvisor")) {
    found.engine = "gvisor";
    found.engine_reason = "the guest's kernel says so";
  } else if (IsProgramOfEngine(wrapper)) {
    // Inside a container, firejail silently runs the program unconfined.
    found.engine = kUnknownEngine;
    found.engine_reason = Printable(wrapper, 40) + " was not seen to run the sandbox";
  } else if (MayNameEngine(wrapper, documented)) {
    found.engine = wrapper;
    found.engine_reason = "named after the program; --engine corrects it";
  } else {
    found.engine = kUnknownEngine;
    found.engine_reason = "no engine was seen to run; --engine names one";
  }
}

void TakeGivenEngine(const Sighting& seen, const std::string& engine, const Strings& documented,
                     Identification& found) {
  if (const auto meant = EngineMeantBy(engine, documented)) {
    Fail("--engine: there is no evidence on '{}'; did you mean '{}'?", Printable(engine, 60),
         *meant);
  }
  if (!Contains(documented, engine) && !MayNameEngine(engine, documented)) {
    Fail("--engine: a name has only letters, digits, '.', '_', '+' and '-'");
  }
  found.engine = engine;
  found.engine_reason = "as --engine says";
  for (const ProgramSeen& program : seen.programs) {
    if (EngineOfProgram(program.name) == engine && !program.path.empty()) {
      found.engine_program = program.path;
    }
  }
}

}  // namespace

Identification Identify(const Sighting& seen, const std::string& wrapper,
                        const Overrides& overrides, const Strings& documented) {
  Identification found = ClassSeen(seen);
  if (!overrides.engine_class.empty() && overrides.engine_class != found.engine_class) {
    if (seen.is_probe_on_host || SharesBootWithHost(seen)) {
      Fail("--class {} cannot be right: {}", overrides.engine_class, found.class_reason);
    }
    found.engine_class = overrides.engine_class;
    found.class_reason = "as --class says";
  }
  found.is_local |= overrides.is_local;
  if (overrides.engine.empty()) {
    NameEngine(seen, wrapper, documented, found);
  } else {
    TakeGivenEngine(seen, overrides.engine, documented, found);
  }
  return found;
}

}  // namespace sm
