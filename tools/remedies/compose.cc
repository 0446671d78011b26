#include "tools/remedies/compose.h"

#include <map>

#include <fmt/format.h>

#include "matrices/declarations/yaml_output.h"
#include "tools/remedies/dialect.h"
#include "tools/remedies/docker_mounts.h"

namespace sm {
namespace {

enum class ComposeForm { kText, kNumber, kFlag, kList };

struct ComposeKey {
  const char* name;
  ComposeForm form;
};

const std::map<std::string, ComposeKey>& ComposeKeys() {
  using enum ComposeForm;
  static const std::map<std::string, ComposeKey> keys = {
      {"--cap-add", {"cap_add", kList}},
      {"--cap-drop", {"cap_drop", kList}},
      {"--cgroup-parent", {"cgroup_parent", kText}},
      {"--cpus", {"cpus", kNumber}},
      {"--cpuset-cpus", {"cpuset", kText}},
      {"--device", {"devices", kList}},
      {"--env", {"environment", kList}},
      {"--group-add", {"group_add", kList}},
      {"--hostname", {"hostname", kText}},
      {"--init", {"init", kFlag}},
      {"--ipc", {"ipc", kText}},
      {"--label", {"labels", kList}},
      {"--memory", {"mem_limit", kText}},
      {"--memory-swap", {"memswap_limit", kText}},
      {"--network", {"network_mode", kText}},
      {"--pid", {"pid", kText}},
      {"--pids-limit", {"pids_limit", kNumber}},
      {"--privileged", {"privileged", kFlag}},
      {"--read-only", {"read_only", kFlag}},
      {"--runtime", {"runtime", kText}},
      {"--security-opt", {"security_opt", kList}},
      {"--shm-size", {"shm_size", kText}},
      {"--sysctl", {"sysctls", kList}},
      {"--tmpfs", {"tmpfs", kList}},
      {"--user", {"user", kText}},
      {"--userns", {"userns_mode", kText}},
      {"--uts", {"uts", kText}},
      {"--volume", {"volumes", kList}},
      {"--workdir", {"working_dir", kText}}};
  return keys;
}

// Compose would take a dollar sign for a variable.
std::string ComposeText(const std::string& value) {
  std::string text;
  for (const char c : Substitute(value, {{"dir", "."}})) text.append(c == '$' ? 2 : 1, c);
  return text;
}

// Null if it has a field that the long syntax is not known to take.
Json ComposeMount(const EngineOption& option) {
  Json mount = {{"type", "volume"}};
  for (const auto& [field, value] : FieldsOfMount(option.value())) {
    if (field == "readonly") {
      mount["read_only"] = ReadDockerMount(option)->read_only;
    } else if (Contains(Strings{"type", "source", "target"}, field)) {
      mount[field] = ComposeText(value);
    } else {
      return {};
    }
  }
  return mount;
}

// False if Compose has no way to say it.
bool AddToService(const EngineOption& option, Json& service) {
  if (option.name == "--mount") {
    const Json mount = ComposeMount(option);
    if (!mount.is_null()) service["volumes"].push_back(mount);
    return !mount.is_null();
  }
  if (!ComposeKeys().contains(option.name)) return false;
  const auto [key, form] = ComposeKeys().at(option.name);
  const std::string text = ComposeText(option.value());
  switch (form) {
    case ComposeForm::kText:
      service[key] = text;
      break;
    case ComposeForm::kNumber:
      service[key] = Json::accept(text) ? Json::parse(text) : Json(text);
      break;
    case ComposeForm::kFlag:
      service[key] = !MatchesAny(text, {"false", "f", "0"});
      break;
    case ComposeForm::kList:
      if (!Contains(service[key], text)) service[key].push_back(text);
  }
  return true;
}

}  // namespace

ComposeFragment ComposeFragmentOf(const EngineOptions& options) {
  ComposeFragment fragment{.text =
                               "# The hardened sandbox. Add an `image` here, or in a second file "
                               "that follows this one with -f.\n"
                               "# Compose looks for the seccomp profile in the project's folder, "
                               "which is that of the first file.\n"};
  Json compose;
  for (const EngineOption& option : options) {
    if (!AddToService(option, compose["services"]["sandbox"]) &&
        !Contains(fragment.left_out, Printable(option.name))) {
      fragment.left_out.push_back(Printable(option.name));
    }
    const std::string source = ReadDockerMount(option).value_or(GuestMount()).source;
    if (!source.empty() && std::isalnum(static_cast<unsigned char>(source.front())) != 0) {
      compose["volumes"][source]["external"] = true;
    }
  }
  if (!fragment.left_out.empty()) {
    fragment.text +=
        fmt::format("# It lacks these options, which run.sh has: {}.\n", Join(fragment.left_out));
  }
  fragment.text += FormatYaml(compose, kPolicyColumns);
  return fragment;
}

}  // namespace sm
