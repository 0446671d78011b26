#include "matrices/support/keys.h"

#include <gmock/gmock.h>

#include "matrices/testing/helpers.h"

namespace sm {
namespace {

TEST(KeysTest, AKeyInACommandIsFoundByItsNameOrItsForm) {
  const ScopedEnv variable("MINE", "dummy-word");
  for (const char* command :
       {"tool --token dummy-word exec", "tool --api-key=dummy-word",
        "env MY_SECRET=dummy-word tool", "tool --env=API_KEY=dummy-word",
        "curl -H 'Authorization: Bearer dummy-word'", "curl -H 'X-Api-Key: dummy-word'",
        "tool https://me:dummy-word@host/x", "tool https://host/x?a=b&token=dummy-word",
        "sh -c 'tool --password \"$MINE\"'", R"({"apiKey": "dummy-word"})",
        "tool --token ${MINE}"}) {
    EXPECT_THAT(KeysInCommand(command), ::testing::Contains("dummy-word")) << command;
  }
  EXPECT_THAT(KeysInCommand("tool -t 0123456789abcdef0123"),
              ::testing::ElementsAre("0123456789abcdef0123"));
}

TEST(KeysTest, OrdinaryWordsAreNoKeys) {
  for (const char* command :
       {"bwrap --unshare-all --ro-bind {probe} /probe", "add_key keyctl request_key fchmodat2",
        "/proc/keys /proc/latency_stats", "tool --key-file /etc/passwd", "tool --no-auth --verbose",
        "SCMP_ARCH_X86_64 release-20240729.0", "image@sha256:0123456789abcdef0123",
        "tool --token {id}"}) {
    EXPECT_THAT(KeysInCommand(command), ::testing::IsEmpty()) << command;
  }
  for (const char* message :
       {"the key is not configured; set E2B_API_KEY, or `api_key_file` in products/e2b.yaml",
        "container 0123456789abcdef0123456789abcdef does not exist",
        "the key 'surface.clone3' is missing", "invalid token: unauthorized"}) {
    EXPECT_THAT(KeysInMessage(message), ::testing::IsEmpty()) << message;
  }
}

TEST(KeysTest, AKeyInAMessageIsFoundWithoutBeingKnown) {
  for (const char* message :
       {"invalid API key: dummy-4711.", "bad token 'dummy-4711'", "unknown flag --token=dummy-4711",
        "sent Authorization: Bearer dummy-4711", R"({"token":"dummy-4711"})"}) {
    EXPECT_THAT(KeysInMessage(message), ::testing::Contains("dummy-4711")) << message;
  }
  EXPECT_THAT(KeysInMessage("refused e2b_0000dummy0000 and aB3dummyDUMMYdummy9"),
              ::testing::SizeIs(2));
}

}  // namespace
}  // namespace sm
