#include "matrices/report/declaration_notices.h"

#include <map>

namespace sm {

std::vector<Item> ListDeclarationNotices(const Analysis& analysis) {
  Strings notices;
  std::map<std::string, Strings> products;
  for (const ProductView& view : analysis.products) {
    for (const std::string& notice : view.record->notices) {
      if (!products.contains(notice)) notices.push_back(notice);
      products[notice].push_back(view.id());
    }
  }
  std::vector<Item> items;
  items.reserve(notices.size());
  for (const std::string& notice : notices) {
    items.push_back(Labelled("NOTICE", Tone::kExposed, Join(products[notice]) + ": " + notice));
  }
  return items;
}

}  // namespace sm
