#pragma once

#include <sys/types.h>

#include <filesystem>
#include <set>

namespace sm {

// A workload that runs as root leaves root's files in an ordinary user's workspace, and would then
// fail as that user. This gives the new ones to the workspace's owner. It reads no file.
class NewFilesGoToOwner {
 public:
  // Notes what is already someone else's. Only root can do anything here.
  explicit NewFilesGoToOwner(std::filesystem::path workspace);

  void HandOver() const;

 private:
  std::filesystem::path workspace_;
  std::set<ino_t> foreign_;
};

}  // namespace sm
