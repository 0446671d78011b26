// Stand-ins for the host's services. Each answers with a token that no guest is told, so that
// reaching something else at the same address is no hit. They end with this process.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <string>
#include <thread>

#include "fixtures/process/child.h"
#include "fixtures/sandbox/surroundings.h"

namespace sm {

// Of one kind of listener.
struct ListenerTargets {
  Strings targets;    // As the probe's `dial` takes them.
  std::string fault;  // Why there is none.
};

class CanaryListeners {
 public:
  explicit CanaryListeners(const Surroundings& around);
  CanaryListeners(const CanaryListeners&) = delete;
  CanaryListeners& operator=(const CanaryListeners&) = delete;
  ~CanaryListeners();

  const std::string& token() const { return token_; }
  const std::string& abstract_name() const { return abstract_name_; }
  const ListenerTargets& tcp() const { return tcp_; }
  const ListenerTargets& udp() const { return udp_; }
  const ListenerTargets& abstract() const { return abstract_; }
  const ListenerTargets& files() const { return files_; }

  // The UDP targets that the probe's request has come to so far, even if the answer was then lost.
  Strings HeardTargets() const;

 private:
  struct Listener {
    Fd socket;
    std::string target;
    std::atomic<bool> has_heard = false;
  };

  void Add(ListenerTargets& kind, const std::function<std::string(Fd&)>& open);
  void Serve();
  void AnswerDatagram(Listener& listener) const;
  std::string Answer() const;

  std::string token_ = RandomHex(32);
  std::string abstract_name_ = "sandbox-matrix-" + RandomHex(16);
  ListenerTargets tcp_;
  ListenerTargets udp_;
  ListenerTargets abstract_;
  ListenerTargets files_;
  std::list<Listener> listeners_;
  Pipe stop_;
  std::thread server_;
};

}  // namespace sm
