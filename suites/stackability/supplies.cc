#include "suites/stackability/supplies.h"

#include <array>

#include "fixtures/sandbox/driver.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "suites/stackability/method.h"

namespace sm {
namespace {

std::string TrialName() { return "sandbox-matrix-trial-" + RandomHex(16); }

}  // namespace

// Under a later ABI it would also deny what it does not name, such as user namespaces.
std::string AppArmorProfile(const std::string& name) {
  return fmt::format(
      "abi <abi/3.0>,\nprofile {} flags=(attach_disconnected,mediate_deleted) {{ capability, "
      "network, mount, "
      "umount, pivot_root, ptrace, signal, unix, file, deny /proc/loadavg r, }}",
      name);
}

std::string SelinuxLabel() {
  const std::string label = GetEnv("SANDBOX_MATRIX_SELINUX_LABEL").value_or("");
  if (label.empty()) {
    throw Unavailable(
        "to try SELinux, name a label of the host's policy in SANDBOX_MATRIX_SELINUX_LABEL");
  }
  if (Split(label, ":").size() < 3) {
    Fail("SANDBOX_MATRIX_SELINUX_LABEL must be user:role:type[:level], not '{}'",
         Printable(label, 80));
  }
  return label;
}

Lease::Lease(const Strings& launcher_arguments, Duration timeout) : timeout_(timeout) {
  Child starter({Concatenate({LauncherProgram()}, launcher_arguments)},
                {release_.read.get(), replies_.write.get(), replies_.write.get()});
  replies_.write.Close();
  if (!starter.Wait(After(timeout)) || !WaitReadable(replies_.read.get(), After(timeout))) {
    Fail("the launcher did not answer {} in time", launcher_arguments.at(0));
  }
  std::array<char, 1024> buffer{};
  const ssize_t count = read(replies_.read.get(), buffer.data(), buffer.size());
  const std::string_view reply(buffer.data(), std::max<ssize_t>(count, 0));
  if (reply != "ready\n") throw Unavailable(Printable(Trim(reply)));
}

Lease::~Lease() {
  release_.write.Close();
  // The holder's output ends once it has removed the thing.
  pollfd ended{replies_.read.get(), POLLIN, 0};
  poll(&ended, 1, static_cast<int>(timeout_.count()));
}

Json Supplies::Fill(const Json& overlay) {
  const fs::path policy = DataFolder() / "policies/seccomp.json";
  Json values = {{"launcher", LauncherProgram()},
                 {"seccomp_file", policy},
                 {"seccomp_policy", ReadJsonFile(policy)}};
  const std::string text = DumpJson(overlay);
  const auto wants = [&](const char* start) { return text.find(start) != std::string::npos; };
  if (wants("{cgroup}")) values["cgroup"] = LeaseCgroup();
  if (wants("{apparmor_profile}")) values["apparmor_profile"] = LeaseAppArmorProfile();
  if (wants("{selinux_")) {
    values["selinux_label"] = SelinuxLabel();
    values["selinux_type"] = Split(SelinuxLabel(), ":").at(2);
  }
  return Filled(overlay, values);
}

std::string Supplies::LeaseCgroup() {
  const auto place = host_.pids ? host_.pids->PlaceForChild(host_.suite.cgroups) : std::nullopt;
  if (!place)
    throw Unavailable("no cgroup with the pids controller is delegated to this user; run as root");
  const std::string cgroup = *place / TrialName();
  leases_.emplace_back(Strings{"--hold-cgroup", cgroup}, timeout_);
  return cgroup;
}

std::string Supplies::LeaseAppArmorProfile() {
  if (!may_load_policy_) {
    throw Unavailable(
        "trying AppArmor loads a temporary profile; allow that with SANDBOX_MATRIX_LOAD_POLICY=1");
  }
  const std::string name = TrialName();
  leases_.emplace_back(Strings{"--hold-apparmor", AppArmorProfile(name)}, timeout_);
  return name;
}

}  // namespace sm
