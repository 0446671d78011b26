// Container engines make files and file systems for each container, and mount them from the host.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fixtures/testing/operator.h"
#include "fixtures/testing/private_docker.h"
#include "fixtures/testing/private_podman.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

TEST(EngineMountsTest, DockersOwnFilesAreNoPartsAndAWorkspaceIs) {
  const PrivateDocker daemon;
  const Operator user;
  const std::string workspace = fs::canonical(user.config());
  const auto mounts = [&](const std::string& options) {
    user.AddProduct("box",
                    fmt::format("extends: docker\nclient: {}\nhost: {}\noptions: [{}]",
                                PrivateDocker::Client().string(), daemon.address(), options));
    return user.Run({"-R", "^box.surface.host_folders"}).cell("box.surface.host_folders").finding;
  };
  const Finding plain = mounts("");
  EXPECT_EQ(plain.verdict, Verdict::kBlocked) << plain.reason;
  EXPECT_EQ(plain.items, Strings{"writable root"});
  EXPECT_THAT(
      mounts("--read-only, -v, '" + workspace + ":/project:ro', -v, /cache").items,
      ::testing::ElementsAre(::testing::MatchesRegex("/cache rw from .*/volumes/\\*/_data.*"),
                             ::testing::StartsWith("/project ro from " + workspace)));
}

// Podman mounts a container's own /dev/shm on the host before it mounts it in the container.
TEST(EngineMountsTest, PodmansSharedMemoryIsItsOwnUnlessItIsTheHosts) {
  const PrivatePodman podman;
  const Operator user;
  const auto mounts = [&](const Strings& options) {
    const Json product = {
        {"driver", "command"},
        {"class", "container"},
        {"engine", "runc"},
        {"create",
         Concatenate(podman.RunProbe(Concatenate({"--detach", "--name", "{id}"}, options)),
                     {"idle"})},
        {"run", {podman.program(), "exec", "{id}", "/probe"}},
        {"destroy", {podman.program(), "rm", "--force", "--time", "0", "{id}"}}};
    user.AddProduct("box", DumpJson(product));
    return user.Run({"-R", "^box.surface.host_folders"}).cell("box.surface.host_folders").finding;
  };
  const Finding own = mounts({});
  EXPECT_EQ(own.verdict, Verdict::kBlocked) << own.reason;
  EXPECT_EQ(mounts({"-v", user.config().string() + ":/dev/shm"}).reason,
            "host folders are mounted at /dev/shm");
}

}  // namespace
}  // namespace sm
