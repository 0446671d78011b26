// The product's key `endpoints`: the only addresses beyond the loopback that a probe connects to.
#pragma once

#include "matrices/support/json.h"
#include "matrices/support/text.h"

namespace sm {

// The endpoints of a product's document, each once and in one spelling: "192.0.2.1:443" or
// "[2001:db8::1]:443". Throws if one is a name, or could be a cloud's metadata service.
Strings EndpointsOf(const Json& document);

}  // namespace sm
