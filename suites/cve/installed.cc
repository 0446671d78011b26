#include "suites/cve/installed.h"

#include <fmt/format.h>

#include "suites/cve/package.h"

namespace sm {

EngineCheck InstalledEngineCell::FindEngine() {
  EngineCheck engine = CheckEngine();
  if (!engine.version.empty()) return engine;
  return {.version = info().engine_version, .path = info().local ? info().engine_path : ""};
}

void InstalledEngineCell::MeasureBuild(
    const std::string& kind, const std::function<Finding(const Evidence&, const Build&)>& judge) {
  Measure([&] {
    const Evidence evidence = LoadEvidence(settings(), product());
    if (!evidence.Has(kind)) return NoEvidence(evidence, kind);
    const EngineCheck engine = FindEngine();
    if (evidence.own_numbers) {
      return judge(evidence, {.version = {.text = engine.version}, .own_numbers = true});
    }
    const auto version = ParseVersion(engine.version);
    if (version)
      return judge(evidence, {.version = *version, .package = FindPackage(engine.path, *version)});
    return Finding{
        .verdict = Verdict::kInconclusive,
        .reason = engine.version.empty()
                      ? fmt::format("the product does not tell its version of {}", evidence.engine)
                      : fmt::format("'{}' cannot be read as a version of {}",
                                    Printable(engine.version, 60), evidence.engine),
        .evidence = {{"engine", evidence.engine}}};
  });
}

}  // namespace sm
