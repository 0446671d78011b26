// Each of these puts one layer on this process, for the program that it then executes.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "matrices/support/json.h"
#include "matrices/support/text.h"

namespace sm {

// Makes the cgroup if it is missing.
void JoinCgroup(const std::filesystem::path& cgroup, std::optional<int64_t> pids_max);

// Takes the user's ids and groups, and sets the variables that were deferred until then (see
// fixtures/process/account.h). The session, its terminal and keyring, and all descriptors stay.
void BecomeUser(const std::string& name);

// Enters a new user namespace. The host's root becomes its root, which is the unprivileged id
// `first_id`, to which the `lent` folders and devices are opened in a private mount namespace.
// Anybody else stays who they are.
void EnterUserNamespace(uid_t first_id, std::vector<std::filesystem::path> lent);

void ConfineWithAppArmor(const std::string& profile);
void ConfineWithSelinux(const std::string& label);

// The policy is in the form of an OCI configuration's. Given `export_fd`, the compiled filter
// is left there for the engine to install.
void ApplySeccomp(const Json& policy, std::optional<int> export_fd);

void DropCapabilities(const Strings& kept);
void ForbidNewPrivileges();

// Writes to a file of /proc or /sys, which cannot be replaced as WriteFile would.
void WriteSetting(const std::filesystem::path& file, const std::string& text);

}  // namespace sm
