#include "guest_probes/wire/batch.h"

namespace sm::wire {
namespace {

// A plain word, since some products pass their arguments through a shell.
constexpr const char* kBetweenCalls = "then";

std::string PrefixOfCall(size_t index) { return std::to_string(index) + "."; }

}  // namespace

std::vector<std::string> JoinCalls(const std::vector<Call>& calls) {
  std::vector<std::string> words;
  for (const Call& call : calls) {
    if (!words.empty()) words.emplace_back(kBetweenCalls);
    words.insert(words.end(), call.begin(), call.end());
  }
  return words;
}

std::vector<Call> SplitCalls(const std::vector<std::string>& words) {
  std::vector<Call> calls(1);
  for (const std::string& word : words) {
    if (word == kBetweenCalls) {
      calls.emplace_back();
    } else {
      calls.back().push_back(word);
    }
  }
  return calls;
}

Record JoinAnswers(const std::vector<Record>& answers) {
  Record batch;
  for (size_t index = 0; index < answers.size(); ++index) {
    for (const auto& [key, value] : answers[index]) batch[PrefixOfCall(index) + key] = value;
  }
  return batch;
}

std::vector<Record> SplitAnswers(const Record& batch, size_t calls) {
  std::vector<Record> answers(calls);
  for (size_t index = 0; index < calls; ++index) {
    const std::string prefix = PrefixOfCall(index);
    for (auto entry = batch.lower_bound(prefix);
         entry != batch.end() && entry->first.starts_with(prefix); ++entry) {
      answers[index][entry->first.substr(prefix.size())] = entry->second;
    }
  }
  return answers;
}

}  // namespace sm::wire
