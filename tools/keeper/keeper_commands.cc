// What cells call to reach the drivers, which only this program has.
#include <memory>

#include "fixtures/keeper/channel.h"
#include "fixtures/keeper/supervisor.h"
#include "fixtures/sandbox/redact_keys.h"
#include "tools/cli/subcommand.h"

namespace sm {
namespace {

// A declaration may hold a key, so it never goes on a command line.
Json ReadStandardInput() { return ReadJsonFile("/dev/stdin"); }

const Subcommand kKeeper("keeper", "", [](Usage& usage) {
  auto slot = std::make_shared<std::string>();
  usage.Option("slot", *slot, "").Require("slot").Action([slot] {
    const SandboxRecord record = ReadStandardInput();
    RedactKeysOf(record.product);
    DetachKeeper({*slot}, record);
    return kExitFine;
  });
});

const Subcommand kCheckEngine("check-engine", "", [](Usage& usage) {
  usage.Action([] {
    const Json reply = ReplyOf([] {
      const Product product = ReadStandardInput();
      RedactKeysOf(product);
      return Json(CheckProduct(product));
    });
    std::fputs(DumpJson(reply).c_str(), stdout);
    return kExitFine;
  });
});

}  // namespace
}  // namespace sm
