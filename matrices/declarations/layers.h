// The study's seven hardening layers.
#pragma once

#include <string>
#include <vector>

namespace sm {

// In the order in which they can be applied: each may need a privilege that a later one gives up.
enum class Layer { kPidsMax, kUserNs, kAppArmor, kSelinux, kSeccomp, kCapDrop, kNoNewPrivs };

std::vector<Layer> AllLayers();
std::string NameOf(Layer layer);

}  // namespace sm
