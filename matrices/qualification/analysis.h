// One host's run, arranged and judged for the reports.
#pragma once

#include <string>
#include <vector>

#include "matrices/declarations/catalogue.h"
#include "matrices/qualification/facts.h"
#include "matrices/qualification/ordering.h"
#include "matrices/qualification/rules.h"
#include "matrices/results/run.h"

namespace sm {

// The declarations that results are read with.
struct Rubric {
  std::vector<Probe> catalogue;
  Rulebook rules;

  // Null for a cell that this version's catalogue lacks.
  const Probe* FindProbe(const Cell& cell) const;
};

Rubric LoadRubric(const Settings& settings);

struct ProductView {
  const ProductRecord* record = nullptr;
  CellsByKey cells;
  Facts facts;
  std::vector<Answer> answers;  // In the order of the rulebook's questions.
  bool ran = false;             // Some sandbox cell was not skipped.

  const std::string& id() const { return record->id; }
  const Cell* Find(const std::string& key) const;

  // Where the portrait gives the grounds of an answer.
  std::string AnchorOf(const Question& question) const { return id() + "." + question.id; }
};

// Refers to the run and the rubric, which must outlive it.
struct Analysis {
  const RunResults& run;
  const Rubric& rubric;
  std::vector<ProductView> products;  // Those that ran come first, then by class and id.
};

Analysis Analyse(const RunResults& run, const Rubric& rubric);

// A cell for each probe that the run has, in the catalogue's order: the rows of a matrix.
std::vector<const Cell*> ProbeRows(const Analysis& analysis);

std::vector<Ordering> OrderingsOf(const Analysis& analysis);

// A filter or an interruption left cells out.
bool IsPartial(const RunResults& run);

}  // namespace sm
