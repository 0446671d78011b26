// What a hardening came to, in words that the file and the terminal share.
#pragma once

#include <string>
#include <vector>

#include "tools/harden/search.h"

namespace sm {

// Remedies or cells that have one explanation.
struct Explained {
  Strings names;
  Objection why;
};

// With what each is known to break.
std::vector<Explained> RemediesApplied(const Hardening& hardening);

// Those that would have helped, and those that did nothing for a cell which is still open.
std::vector<Explained> RemediesLeftOut(const RemedyBook& book, const Hardening& hardening);

// The engine's documentary cells change with the evidence, and no setting bears on them.
std::vector<Explained> CellsStillOpen(const RemedyBook& book, const Hardening& hardening,
                                      bool with_documentary);

// For a product that cannot be changed: the catalogues' advice on each open cell.
std::vector<Explained> AdviceInWords(const RemedyBook& book, const Cells& cells);

}  // namespace sm
