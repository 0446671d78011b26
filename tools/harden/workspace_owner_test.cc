#include "tools/harden/workspace_owner.h"

#include <sys/stat.h>
#include <unistd.h>

#include <gtest/gtest.h>

#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

uid_t OwnerOfEntry(const fs::path& path) {
  struct stat status{};
  EXPECT_EQ(lstat(path.c_str(), &status), 0) << path;
  return status.st_uid;
}

TEST(NewFilesGoToOwnerTest, OnlyNewFilesInsideTheWorkspaceChangeHands) {
  const TempFolder folder;
  const fs::path workspace = folder.Write("project/old", "").parent_path();
  const fs::path outside = folder.Write("outside/file", "");
  if (chown(workspace.c_str(), 1500, 1500) != 0) GTEST_SKIP() << "this needs root";
  const NewFilesGoToOwner files(workspace);
  const fs::path made = folder.Write("project/new/made", "");
  fs::create_symlink(outside.parent_path(), workspace / "link");
  fs::create_hard_link(folder.Write("elsewhere", ""), workspace / "second-name");
  files.HandOver();

  for (const fs::path& path : {made, made.parent_path(), workspace / "link"})
    EXPECT_EQ(OwnerOfEntry(path), 1500U) << path;
  for (const fs::path& path :
       {workspace / "old", workspace / "second-name", outside, outside.parent_path()}) {
    EXPECT_EQ(OwnerOfEntry(path), 0U) << path;
  }
}

}  // namespace
}  // namespace sm
