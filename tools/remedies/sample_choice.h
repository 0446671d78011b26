// For tests: a product from its YAML, and the shipped remedies by name.
#pragma once

#include "matrices/support/error.h"
#include "matrices/support/install.h"
#include "matrices/testing/helpers.h"
#include "tools/remedies/apply.h"

namespace sm {

inline const RemedyBook& ShippedBook() {
  static const RemedyBook book(DataFolder() / "catalogues");
  return book;
}

inline Remedies RemediesNamed(const Strings& names) {
  Remedies remedies;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(ShippedBook().all(), name, &Remedy::name);
    if (found == ShippedBook().all().end()) Fail("no remedy is called {}", name);
    remedies.insert(&*found);
  }
  return remedies;
}

// A shipped product with a patch, which is far quicker than loading a configuration folder.
inline Product ShippedWith(const std::string& id, const Json& patch = Json::object()) {
  static const std::vector<Product> shipped = LoadProducts({});
  return FindProduct(shipped, id).Patched(patch);
}

inline Choice ChoiceOf(const Strings& names) {
  return {.applied = RemediesNamed(names), .ceiling = {.filter = Filtered::kNone}};
}

inline Json Hardened(const Product& product, const Strings& names) {
  return ApplyRemedies(product, ChoiceOf(names)).document;
}

}  // namespace sm
