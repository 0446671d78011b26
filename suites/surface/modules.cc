#include "suites/surface/modules.h"

#include "matrices/support/files.h"
#include "matrices/support/text.h"

namespace sm {

bool MayLoadModule(const Json& module, const fs::path& root) {
  const auto read = [&](const fs::path& path) {
    return TryReadFile(root / path.relative_path()).value_or("");
  };
  const std::string name = module.at("name");
  const bool can_load =
      fs::exists(root / "proc/modules") && Trim(read("/proc/sys/kernel/modules_disabled")) != "1";
  if (!can_load || fs::exists(root / "sys/module" / name)) return false;
  if (module.contains("listed_in") && Contains(Split(read(module["listed_in"].get<std::string>())),
                                               module.at("as").get<std::string>())) {
    return false;
  }
  const std::string release(Trim(read("/proc/sys/kernel/osrelease")));
  const std::string built_in = read("/lib/modules/" + release + "/modules.builtin");
  return built_in.find("/" + name + ".ko") == std::string::npos;
}

}  // namespace sm
