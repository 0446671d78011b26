#include "tools/remedies/export.h"

#include "fixtures/sandbox/engine_user.h"
#include "fixtures/sandbox/oci_namespaces.h"
#include "matrices/declarations/list_additions.h"
#include "matrices/declarations/oci_config.h"
#include "matrices/declarations/placeholders.h"
#include "matrices/declarations/yaml_output.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "tools/remedies/compose.h"
#include "tools/remedies/dialect.h"
#include "tools/remedies/options.h"
#include "tools/remedies/run_script.h"

namespace sm {
namespace {

// The suite measures a copy with dummy variables and no hooks, but the export is of the original.
Json DeployedSpec(const Product& product) {
  fs::path file = product.document.at("config").get<std::string>();
  if (fs::is_directory(file)) file /= "config.json";
  const fs::path bundle = ResolvedPath(file.parent_path());
  Json spec = ReadJsonFile(file);
  const Json own = PatchBetween(CopyOciConfig(spec, bundle).spec, product.document.at("spec"));
  spec.merge_patch(WithoutAdditions(own, spec));
  spec["root"]["path"] = bundle / spec["root"].value("path", "rootfs");
  for (Json& mount : spec["mounts"]) {
    const Strings options = mount.value("options", Strings());
    if (mount.value("type", "") == "bind" || Contains(options, "bind") ||
        Contains(options, "rbind")) {
      const std::string source = mount.value("source", "");
      if (!source.starts_with('{')) mount["source"] = bundle / source;
    }
  }
  return spec;
}

Product OutsideTheSuite(Product product, Strings& notices) {
  Json& document = product.document;
  // Only the suite reads these.
  for (const char* key : {"layers", "workloads", "rootless_check", "version", "product_version",
                          "processes", "description", "install"}) {
    document.erase(key);
  }
  if (FollowsOciConfig(document)) document["spec"] = DeployedSpec(product);
  if (HasPlaceholder(document, "home")) {
    const std::optional<Account> user = DeclaredUser(product);
    const std::string home = user ? user->home : GetEnv("HOME").value_or("/root");
    FillPlaceholder(document, "home", home);
    notices.push_back(fmt::format("{{home}} stands for {} there.", home));
  }
  const Strings workspace = document.value("workspace", Strings());
  if (!workspace.empty()) FillPlaceholder(document, "workspace", workspace.front());
  if (HasPlaceholder(document, "workspace")) {
    Fail(
        "--export: {} shares a stand-in project, which only the suite has; name your folder under "
        "`workspace`",
        product.id);
  }
  FillPlaceholder(document, "id", "hardened-" + product.id);
  return product;
}

void ExportOci(const Product& product, RunScript& script, EngineExport& result) {
  Json config = product.document.at("spec");
  config["root"].emplace("path", "rootfs");
  config["process"].emplace("args", Strings{"sh"});
  SettleNamespaces(config, HostHasOnlyCgroupV2());
  result.files["config.json"] = FormatWrappedJson(config, kPolicyColumns);
  Strings remarks = {
      "config.json names the program under process.args, and the root under root.path."};
  if (config["linux"].contains("uidMappings")) {
    remarks.emplace_back(
        "The ids are mapped, so the first hostID must own that root, and be able to reach it.");
  }
  script.SetUsage("[RUNTIME'S OPTION]... NAME", remarks);
  result.notices.push_back(Join(remarks, " "));
  script.Add(
      Concatenate({product.document.at("runtime")}, product.document.value("flags", Strings())));
  script.AddVerbatim(R"(run --bundle "$here")");
}

void ExportDocker(const Product& product, RunScript& script, EngineExport& result) {
  const Json& document = product.document;
  EngineOptions options = ReadFlags(document.value("options", Strings()));
  if (document.contains("runtime"))
    options.insert(options.begin(), MakeOption("--runtime", {document["runtime"]}));
  if (std::ranges::count(options, "--network", &EngineOption::name) == 0) {
    options.insert(options.begin(), MakeOption("--network", {"none"}));
  }
  script.SetUsage("[OPTION]... IMAGE [COMMAND]...");
  const Strings host = document.contains("host") ? Strings{"--host", document["host"]} : Strings();
  script.Add(Concatenate(Concatenate({document.value("client", "docker")}, host), {"run"}));
  for (const EngineOption& option : options) script.Add(option.words);
  const ComposeFragment compose = ComposeFragmentOf(options);
  result.files["compose.yaml"] = compose.text;
  if (!compose.left_out.empty()) {
    result.notices.push_back("compose.yaml lacks what only run.sh has: " + Join(compose.left_out) +
                             ".");
  }
}

void ExportBwrap(const Product& product, RunScript& script) {
  BwrapCommand command = ReadBwrapCommand(product);
  std::erase(command.start, "{flags}");
  DropOptions({"*{probe}*"}, command.options);
  command.guest.pop_back();
  if (command.guest == Strings{"--"}) command.guest.clear();
  script.SetUsage(command.guest.empty() ? "[BWRAP'S OPTION]... COMMAND..." : "COMMAND...");
  script.Add(command.start);
  Strings line;
  for (const EngineOption& option : command.options) {
    line = Concatenate(line, option.words);
    if (option.name != "--size" && option.name != "--perms") script.Add(std::exchange(line, {}));
  }
  if (!command.guest.empty()) script.Add(command.guest);
}

}  // namespace

EngineExport ExportHardened(const Product& original, Choice choice) {
  EngineExport result;
  Product product = OutsideTheSuite(original, result.notices);
  choice.is_for_export = true;
  product.document = ApplyRemedies(product, choice).document;
  RunScript script(product);
  if (product.driver() == "oci") {
    ExportOci(product, script, result);
  } else if (product.driver() == "docker") {
    ExportDocker(product, script, result);
  } else {
    ExportBwrap(product, script);
  }
  for (const auto& [name, content] : script.Files()) {
    if (!result.files.emplace(name, content).second)
      Fail("--export: two files would be called {}", name);
  }
  return result;
}

}  // namespace sm
