// Several calls in one exec: `batch SECONDS CALL then CALL ...`, where a call is the arguments of
// a reading. The answer is one record, in which each key of the nth call's begins with "<n>.".
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "guest_probes/wire/record.h"

namespace sm::wire {

using Call = std::vector<std::string>;

// The calls as one list of arguments, and back.
std::vector<std::string> JoinCalls(const std::vector<Call>& calls);
std::vector<Call> SplitCalls(const std::vector<std::string>& words);

// A call that gave no answer has an empty record.
Record JoinAnswers(const std::vector<Record>& answers);
std::vector<Record> SplitAnswers(const Record& batch, size_t calls);

}  // namespace sm::wire
