#include "suites/stackability/method.h"

#include "fixtures/process/account.h"
#include "fixtures/sandbox/driver.h"

namespace sm {
namespace {

// A range that neither distributions nor systemd hand out.
constexpr const char* kFirstUnusedId = "1879048192";

Strings LauncherOptions(Layer layer, const Strings& lent) {
  switch (layer) {
    case Layer::kPidsMax:
      return {"--cgroup", "{cgroup}", "--pids-max", "1024"};
    case Layer::kAppArmor:
      return {"--apparmor", "{apparmor_profile}"};
    case Layer::kSelinux:
      return {"--selinux", "{selinux_label}"};
    case Layer::kSeccomp:
      return {"--seccomp", "{seccomp_file}"};
    // Without it, root could not read a suite that was built in somebody's home folder.
    case Layer::kCapDrop:
      return {"--drop-capabilities", "--keep", "dac_override"};
    case Layer::kNoNewPrivs:
      return {"--no-new-privs"};
    case Layer::kUserNs:
      break;
  }
  Strings options = {"--user-ns", kFirstUnusedId};
  for (const std::string& path : lent) options.insert(options.end(), {"--lend", path});
  return options;
}

Effort EffortOfOption(Layer layer) {
  const bool takes_policy =
      layer == Layer::kSeccomp || layer == Layer::kAppArmor || layer == Layer::kSelinux;
  return takes_policy ? Effort::kPolicy : Effort::kOption;
}

// An OCI configuration has one map of ids, and one namespace or resource limit of each type.
Json AddedTo(const Json& list, const Json& added, const std::string& key) {
  if (key == "uidMappings" || key == "gidMappings") return added;
  const auto is_replaced = [&](const Json& entry) {
    return (key == "namespaces" || key == "rlimits") && entry.contains("type") &&
           std::any_of(added.begin(), added.end(), [&](const Json& other) {
             return other.contains("type") && other["type"] == entry["type"];
           });
  };
  Json both = Json::array();
  for (const Json& entry : list) {
    if (!is_replaced(entry)) both.push_back(entry);
  }
  both.insert(both.end(), added.begin(), added.end());
  return both;
}

}  // namespace

Json DeclarationOf(const Product& product, Layer layer) {
  return product.document.value(Json::json_pointer("/layers/" + NameOf(layer)), Json::object());
}

Method GuestMethod(const Product& product, Layer layer) {
  return {layer, "option", EffortOfOption(layer), DeclarationOf(product, layer).at("option")};
}

std::vector<Method> MethodsFor(const Product& product, Layer layer, const Strings& lent) {
  const Json declaration = DeclarationOf(product, layer);
  if (declaration.contains("declared")) return {};
  std::vector<Method> methods;
  if (declaration.contains("option") && !declaration.value("guest_only", false)) {
    methods.push_back(GuestMethod(product, layer));
  }
  // An engine's switch for its built-in filter leaves the operator no policy to write.
  if (declaration.contains("engine_option")) {
    methods.push_back({layer, "option",
                       layer == Layer::kSeccomp ? Effort::kOption : EffortOfOption(layer),
                       declaration["engine_option"]});
  }
  if (product.document.value("/layers/launcher"_json_pointer, true)) {
    const Strings wrapper =
        Concatenate(Concatenate({"{launcher}"}, LauncherOptions(layer, lent)), {"--"});
    methods.push_back({layer, "launcher", Effort::kRedeploy, {{"wrapper", wrapper}}});
  }
  return methods;
}

Strings JoinLaunchers(const Strings& wrapper) {
  Strings joined;
  Strings last_call;  // Empty unless `joined` ends with a call of the launcher.
  for (auto word = wrapper.begin(); word != wrapper.end(); ++word) {
    const auto dashes = IsLauncher(*word) ? std::find(word, wrapper.end(), "--") : wrapper.end();
    if (dashes == wrapper.end()) {
      joined.push_back(*word);
      last_call.clear();
      continue;
    }
    const Strings options(word + 1, dashes);
    const auto is_repeated = [&](const std::string& option) {
      return option.starts_with("--") && Contains(last_call, option);
    };
    if (last_call.empty() || std::any_of(options.begin(), options.end(), is_repeated)) {
      joined.push_back(*word);
      last_call.clear();
    } else {
      joined.pop_back();
    }
    last_call = Concatenate(last_call, options);
    joined = Concatenate(Concatenate(joined, options), {"--"});
    word = dashes;
  }
  return joined;
}

Json Filled(Json overlay, const Json& values) {
  for (const auto& [name, value] : values.items()) {
    if (overlay == "{" + name + "}") return value;
    if (overlay.is_string() && value.is_string()) {
      overlay = Substitute(overlay.get<std::string>(), {{name, value.get<std::string>()}});
    }
  }
  if (overlay.is_structured()) {
    for (Json& member : overlay) member = Filled(member, values);
  }
  return overlay;
}

Json PatchFor(const Json& overlay, const Json& document) {
  if (!overlay.is_object() || !document.is_object()) return overlay;
  Json patch = Json::object();
  for (const auto& [key, value] : overlay.items()) {
    const Json present = document.value(key, Json());
    const bool adds = value.is_array() && present.is_array() && !value.empty();
    patch[key] = adds ? AddedTo(present, value, key) : PatchFor(value, present);
  }
  return patch;
}

}  // namespace sm
