// What a change did to a cell. The gate decides, as if the earlier run had been accepted.
#pragma once

#include <string>
#include <vector>

#include "matrices/qualification/facts.h"
#include "matrices/results/cell.h"

namespace sm {

using Cells = std::vector<Cell>;

// Null if there is none with that "<axis>.<probe>".
const Cell* CellNamed(const Cells& cells, const std::string& key);

// An exposure, or one of the seven layers that is off.
bool IsOpen(const Cell& cell);

// It has closed, or lost a part.
bool IsBetter(const Cell& before, const Cell& after);

// Empty if it is no worse. A verdict that was lost is worse, since it shows nothing to be closed.
std::string HowWorse(const Cell& before, const Cell& after);

}  // namespace sm
