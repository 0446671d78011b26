#include "tools/try/identify.h"

#include <gmock/gmock.h>

#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::HasSubstr;

const KernelSeen kHostKernel = {"6.1.0", "#1 SMP Debian", "host-boot"};
const KernelSeen kOtherKernel = {"6.6.0", "#2 SMP", "other-boot"};
const KernelSeen kOldGvisor = {"4.4.0", "#1 SMP Sun Jan 10 15:06:54 PST 2016", ""};

Sighting Hidden(const KernelSeen& guest, const Strings& programs = {}) {
  Sighting seen{.guest = guest, .host = kHostKernel};
  seen.programs.reserve(programs.size());
  for (const std::string& name : programs) seen.programs.push_back({name, "/usr/bin/" + name});
  return seen;
}

Sighting OnHost(const Strings& programs, const KernelSeen& guest = kHostKernel) {
  Sighting seen = Hidden(guest, programs);
  seen.is_probe_on_host = true;
  return seen;
}

Identification Identified(const Sighting& seen, const std::string& wrapper,
                          const Overrides& overrides = {}) {
  return Identify(seen, wrapper, overrides,
                  {"bubblewrap", "firecracker", "gvisor", "runc", "ours"});
}

std::string Kind(const Sighting& seen, const std::string& wrapper = "",
                 const Overrides& overrides = {}) {
  const Identification found = Identified(seen, wrapper, overrides);
  return found.engine_class + " " + found.engine + (found.is_local ? " local" : " unseen");
}

TEST(Identify, NamesTheEngineThatRanWhateverWasTyped) {
  EXPECT_EQ(Kind(OnHost({"bwrap", "bwrap", "node"}), "srt"), "container bubblewrap local");
  EXPECT_EQ(Identified(OnHost({"bwrap"}), "srt").engine_program, "/usr/bin/bwrap");
  EXPECT_EQ(Kind(OnHost({"ours"}), "jail.sh"), "container ours local");
  EXPECT_EQ(Kind(Hidden(kOldGvisor, {"runsc", "bwrap"}), "bwrap"), "userspace-kernel gvisor local");
  EXPECT_EQ(Kind(Hidden(kOtherKernel, {"firecracker"})), "microvm firecracker local");
}

TEST(Identify, SaysWhenASecondEngineGoesUnchecked) {
  const Identification found = Identified(OnHost({"bwrap", "firejail"}), "firejail");
  EXPECT_EQ(found.engine, "bubblewrap");
  EXPECT_THAT(found.engine_reason, HasSubstr("inside firejail, whose advisories are not checked"));
}

TEST(Identify, ANameAloneBorrowsNoEvidence) {
  for (const char* wrapper :
       {"runc", "Runc", "bwrap", "gvisor", "ours", "firejail", "my jail", ""}) {
    EXPECT_EQ(Kind(OnHost({"dash"}), wrapper), "container unknown local") << wrapper;
  }
  EXPECT_EQ(Kind(OnHost({}), "unshare"), "container unshare local");
  EXPECT_EQ(Kind(Hidden(kOldGvisor)), "userspace-kernel unknown unseen");
  EXPECT_EQ(Kind(Hidden({"4.19.0-gvisor", kOldGvisor.version, ""})),
            "userspace-kernel gvisor unseen");
}

TEST(Identify, AKernelsNameAloneEarnsNoSaferClass) {
  EXPECT_EQ(Kind(OnHost({"runsc"}, kOldGvisor)), "container unknown local");
  EXPECT_EQ(Kind(OnHost({"firecracker"}, kOtherKernel)), "container unknown local");
  EXPECT_EQ(Kind(Hidden(kHostKernel, {"firecracker"})), "container unknown local");
  EXPECT_EQ(Kind(Hidden({"6.6.0", "#2", ""}, {"firecracker"})), "container unknown unseen");
  EXPECT_EQ(Kind(Hidden(kOtherKernel, {"ssh"}), "ssh"), "container ssh unseen");
}

TEST(Identify, TakesOverridesThatNothingContradicts) {
  EXPECT_EQ(Kind(Hidden(kOtherKernel), "vm", {"microvm", "firecracker", true}),
            "microvm firecracker local");
  EXPECT_EQ(Kind(Hidden(kOtherKernel), "vm", {.engine_class = "microvm"}), "microvm vm unseen");
  EXPECT_EQ(Identified(OnHost({"bwrap"}), "", {.engine = "runc"}).engine_program, "");
}

TEST(Identify, RefusesOtherOverrides) {
  const auto refusal = [](const Overrides& overrides) {
    return ErrorOf([&] { Identified(OnHost({}), "", overrides); });
  };
  EXPECT_THAT(refusal({.engine_class = "microvm"}), HasSubstr("cannot be right: the probe ran"));
  EXPECT_THAT(refusal({.engine = "bwrap"}), HasSubstr("did you mean 'bubblewrap'?"));
  EXPECT_THAT(refusal({.engine = "../x"}), HasSubstr("only letters"));
}

}  // namespace
}  // namespace sm
