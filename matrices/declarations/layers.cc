#include "matrices/declarations/layers.h"

#include <array>
#include <string_view>

namespace sm {
namespace {

constexpr std::array<std::string_view, 7> kLayerNames = {
    "pids-max", "user-ns", "apparmor", "selinux", "seccomp", "cap-drop", "no-new-privs"};

}  // namespace

std::vector<Layer> AllLayers() {
  std::vector<Layer> layers;
  layers.reserve(kLayerNames.size());
  for (size_t i = 0; i < kLayerNames.size(); ++i) layers.push_back(static_cast<Layer>(i));
  return layers;
}

std::string NameOf(Layer layer) { return std::string(kLayerNames.at(static_cast<size_t>(layer))); }

}  // namespace sm
