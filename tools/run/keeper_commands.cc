// What cells call to reach the drivers, which only this program has.
#include <memory>

#include "fixtures/keeper/channel.h"
#include "fixtures/keeper/supervisor.h"
#include "tools/cli/subcommand.h"

namespace sm {
namespace {

// A declaration may hold a key, so it never goes on a command line.
Json ReadStandardInput() { return ReadJsonFile("/dev/stdin"); }

const Subcommand kKeeper("keeper", "", [](Usage& usage) {
  auto slot = std::make_shared<std::string>();
  usage.Option("slot", *slot, "").Require("slot").Action([slot] {
    DetachKeeper({*slot}, ReadStandardInput());
    return kExitFine;
  });
});

const Subcommand kCheckEngine("check-engine", "", [](Usage& usage) {
  usage.Action([] {
    const Json reply = ReplyOf([] {
      const EngineCheck engine = CheckProduct(ReadStandardInput());
      return Json{{"version", engine.version}, {"path", engine.path}};
    });
    std::fputs(DumpJson(reply).c_str(), stdout);
    return kExitFine;
  });
});

}  // namespace
}  // namespace sm
