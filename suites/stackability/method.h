// The ways to put a layer on a product.
#pragma once

#include <string>
#include <vector>

#include "matrices/declarations/product.h"
#include "matrices/results/terms.h"
#include "suites/stackability/layer.h"

namespace sm {

struct Method {
  Layer layer{};
  std::string by;  // "option" or "launcher".
  Effort effort{};
  Json overlay;  // Keys of the product's file, with placeholders.
};

// The product's `layers.<layer>`; empty if it has none.
Json DeclarationOf(const Product& product, Layer layer);

// The product's `option`, which claims to bind the guest.
Method GuestMethod(const Product& product, Layer layer);

// For the engine: the product's own option, then the launcher. None for a layer that is declared.
// `lent` is what an engine that is no longer root still has to reach.
std::vector<Method> MethodsFor(const Product& product, Layer layer, const Strings& lent);

// The wrapper with neighbouring calls of the launcher made one, which then applies their layers in
// an order that works. Calls that share an option stay apart.
Strings JoinLaunchers(const Strings& wrapper);

// The overlay with each "{name}" in its strings replaced. A value that is no string replaces only a
// string that is just its placeholder.
Json Filled(Json overlay, const Json& values);

// The merge patch that lays `overlay` over `document`. An overlay's lists are added to those that
// are there, except that an empty one empties, and that an entry replaces one that it cannot stand
// beside.
Json PatchFor(const Json& overlay, const Json& document);

}  // namespace sm
