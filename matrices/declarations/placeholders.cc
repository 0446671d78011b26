#include "matrices/declarations/placeholders.h"

#include <algorithm>

namespace sm {
namespace {

size_t FindPlaceholder(const std::string& text, const std::string& name, size_t from) {
  size_t at = text.find("{" + name + "}", from);
  while (at != std::string::npos && at > 0 && text[at - 1] == '$') {
    at = text.find("{" + name + "}", at + 1);
  }
  return at;
}

}  // namespace

bool HasPlaceholder(const Json& document, const std::string& name) {
  if (document.is_string()) {
    return FindPlaceholder(document.get_ref<const std::string&>(), name, 0) != std::string::npos;
  }
  return document.is_structured() &&
         std::any_of(document.begin(), document.end(),
                     [&](const Json& member) { return HasPlaceholder(member, name); });
}

void FillPlaceholder(Json& document, const std::string& name, const std::string& value) {
  if (document.is_structured()) {
    for (Json& member : document) FillPlaceholder(member, name, value);
  } else if (document.is_string()) {
    auto& text = document.get_ref<std::string&>();
    for (size_t at = FindPlaceholder(text, name, 0); at != std::string::npos;
         at = FindPlaceholder(text, name, at + value.size())) {
      text.replace(at, name.size() + 2, value);
    }
  }
}

}  // namespace sm
