// What `harden` prints.
#pragma once

#include "matrices/document/document.h"
#include "tools/harden/outcome.h"

namespace sm {

// The counts before and after, and each remedy and open cell with its reason.
void AddHardening(const RemedyBook& book, const Hardening& hardening, const Wishes& wishes,
                  Document& document);

void AddAdvice(const RemedyBook& book, const Cells& cells, Document& document);

}  // namespace sm
