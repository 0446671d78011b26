#include "fixtures/cell/fixture.h"
#include "fixtures/keeper/kept_sandbox.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "suites/stackability/trials.h"

namespace sm {
namespace {

class StackabilityCell : public SandboxCell {
 protected:
  Layer layer() const { return LayerNamed(probe().options.at("layer").get<std::string>()); }

  Trials trials() {
    return {.product = product(),
            .host = ReadHostLayers(),
            .make_sandbox = [this](const Product& variant) { return PrivateSandbox(variant); },
            .timeout = exec_timeout(),
            .may_load_policy = settings().in_lab || GetEnvFlag("SANDBOX_MATRIX_LOAD_POLICY"),
            .lent = NeededPaths()};
  }

 private:
  // What the suite put in root's hands, and an engine that is no longer root must still reach.
  Strings NeededPaths() {
    Strings paths = Concatenate({StateFolder(), SuiteFolder()},
                                product().document.value("/layers/lend"_json_pointer, Strings()));
    if (fs::is_symlink(DataFolder())) paths.push_back(fs::canonical(DataFolder()));
    if (product().engine_class() == "microvm") paths.push_back(CacheFolder());
    if (info().traits.accelerator == Accelerator::kKvm) paths.emplace_back("/dev/kvm");
    const fs::path engine = info().engine_path;
    if (!engine.empty() && !engine.string().starts_with("/usr/"))
      paths.push_back(engine.parent_path());
    std::erase_if(paths, [](const std::string& path) { return !fs::exists(path); });
    return paths;
  }
};

class LayerCell : public StackabilityCell {};
class LayerRequestCell : public StackabilityCell {};
class AllLayersCell : public StackabilityCell {};

TEST_P(LayerCell, IsAcceptable) {
  Measure([&] { return trials().MeasureLayer(layer(), sandbox()); });
}

TEST_P(LayerRequestCell, IsAcceptable) {
  Measure([&] { return trials().MeasureRequest(layer(), sandbox()); });
}

TEST_P(AllLayersCell, IsAcceptable) {
  Measure([&] { return trials().MeasureTogether(sandbox()); });
}

MATRIX_CELLS(LayerCell, "layer");
MATRIX_CELLS(LayerRequestCell, "layer-request");
MATRIX_CELLS(AllLayersCell, "all-layers");

}  // namespace
}  // namespace sm
