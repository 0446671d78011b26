// The commands that take readings:
//
//   primitive [--deadline=SECONDS] [--stat-only] [--as=UID:GID:CAPABILITIES] ID...
//   identifier ID...
//   boundary ID...
//   all [--load-modules]     every reading in one launch
#include <algorithm>
#include <set>
#include <stdexcept>

#include "guest_probes/probe/boundaries.h"
#include "guest_probes/probe/command.h"
#include "guest_probes/probe/context.h"
#include "guest_probes/probe/identifiers.h"
#include "guest_probes/probe/primitives.h"

namespace sm::probe {
namespace {

template <typename Entry>
Entry Named(const std::vector<Entry>& table, const std::string& id) {
  for (const Entry& entry : table) {
    if (entry.id == id) return entry;
  }
  throw std::invalid_argument("no such reading: " + id);
}

void AddIdentifier(const Identifier& identifier, wire::Record& record) {
  const Reading reading = identifier.read();
  std::set<std::string> items;
  for (const std::string& item : reading.items) items.insert(Trim(item));
  items.erase("");
  const std::string id(identifier.id);
  record[id + ".errno"] = std::to_string(reading.error);
  record[id + ".items"] = Join({items.begin(), items.end()});
}

// A userspace kernel has no host namespace to show, but may show the host's interfaces.
wire::Record ReadNamespacesAndAddresses() {
  wire::Record record = ReadNamespaces();
  AddIdentifier(Named(Identifiers(), "ip-addr"), record);
  return record;
}

struct Boundary {
  std::string_view id;
  wire::Record (*read)();
};

std::vector<Boundary> Boundaries() {
  return {{"namespaces", ReadNamespacesAndAddresses},
          {"folders", ReadMountedFolders},
          {"sockets", FindEngineSockets},
          {"block-devices", FindBlockDevices}};
}

std::vector<Primitive> AllPrimitives() {
  std::vector<Primitive> all = SyscallPrimitives();
  for (const auto& more : {SocketPrimitives(), FilePrimitives()}) {
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

void AddPrimitive(const Primitive& primitive, const TrialOptions& options, wire::Record& record) {
  const std::string prefix = std::string(primitive.id) + ".";
  const auto add = [&](std::string_view route, void (*attempt)(Trial&)) {
    wire::Record trial = RunTrial(attempt, options);
    for (const auto& [key, value] : trial) record[prefix + std::string(route) + "." + key] = value;
    return trial["errno"] != "0";
  };
  Strings routes;
  bool was_refused = false;
  for (const Route& route : primitive.routes) {
    routes.emplace_back(route.name);
    was_refused |= add(route.name, route.attempt);
  }
  record[prefix + "routes"] = Join(routes);
  if (was_refused && primitive.malformed != nullptr) add("malformed", primitive.malformed);
}

Credentials ParseCredentials(const std::string& text) {
  const Strings parts = Split(text, ":");
  return {.uid = static_cast<uid_t>(std::stoul(parts.at(0))),
          .gid = static_cast<gid_t>(std::stoul(parts.at(1))),
          .capabilities = std::stoull(parts.at(2), nullptr, 16)};
}

wire::Record TryPrimitives(const Arguments& arguments) {
  TrialOptions options;
  wire::Record record = ReadContext();
  for (const std::string& argument : arguments) {
    const std::string value = argument.substr(argument.find('=') + 1);
    if (argument.starts_with("--deadline=")) {
      options.deadline = std::chrono::seconds(std::stoi(value));
    } else if (argument.starts_with("--as=")) {
      options.credentials = ParseCredentials(value);
    } else if (argument == "--stat-only") {
      options.stat_only = true;
    } else {
      AddPrimitive(PrimitiveNamed(argument), options, record);
    }
  }
  return record;
}

wire::Record ReadIdentifiers(const Arguments& ids) {
  wire::Record record;
  for (const std::string& id : ids) AddIdentifier(Named(Identifiers(), id), record);
  return record;
}

wire::Record ReadBoundaries(const Arguments& ids) {
  wire::Record record;
  for (const std::string& id : ids) record.merge(Named(Boundaries(), id).read());
  return record;
}

// A kernel loads modules for sockets and devices on demand, so trying those needs the flag.
int ReadEverything(const Arguments& arguments) {
  const bool tries_all = arguments == Arguments{"--load-modules"};
  wire::Record record = ReadContext();
  for (const Primitive& primitive : AllPrimitives()) {
    if (tries_all || !primitive.id.ends_with("_socket")) {
      AddPrimitive(primitive, {.stat_only = !tries_all}, record);
    }
  }
  for (const Identifier& identifier : Identifiers()) AddIdentifier(identifier, record);
  for (const Boundary& boundary : Boundaries()) record.merge(boundary.read());
  return Answer(record);
}

const ReadingCommand kPrimitiveCommand("primitive", TryPrimitives);
const ReadingCommand kIdentifierCommand("identifier", ReadIdentifiers);
const ReadingCommand kBoundaryCommand("boundary", ReadBoundaries);
const Command kAllCommand("all", ReadEverything);

}  // namespace

Primitive PrimitiveNamed(const std::string& id) { return Named(AllPrimitives(), id); }

}  // namespace sm::probe
