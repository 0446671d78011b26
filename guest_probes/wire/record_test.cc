#include "guest_probes/wire/record.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace sm::wire {
namespace {

TEST(RecordTest, CarriesAnyBytes) {
  EXPECT_TRUE(rc::check([](const std::string& value) {
    const Record record = {{"key", value}, {"end", "end\n"}};
    RC_ASSERT(Decode(Encode(record)).record == record);
  }));
}

TEST(RecordTest, RefusesEveryTruncation) {
  const std::string whole = Encode({{"a", "1"}, {"legend", "the end"}});
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(Decode(whole.substr(0, size)).record) << size;
  }
}

TEST(RecordTest, RefusesAnythingButOneCleanRecord) {
  const std::string start = "sandbox-matrix-probe 1\n";
  const std::string good = start + "a=1\nend\n";
  ASSERT_TRUE(Decode(good).record);
  for (const std::string& text :
       {"motd\n" + good, good + "more", good + good, start + "a=1\na=2\nend\n", start + "a\nend\n",
        start + "=1\nend\n", start + "a b=1\nend\n", start + "a=%4\nend\n", start + "a=%zz\nend\n",
        start + "a=\x1b[2J\nend\n", start + "a=1\r\nend\n",
        start + "a=" + std::string(kMaxRecordBytes, 'x') + "\nend\n"}) {
    EXPECT_FALSE(Decode(text).record) << text.substr(0, 80);
  }
}

}  // namespace
}  // namespace sm::wire
