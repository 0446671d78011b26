#include "tools/remedies/docker_mounts.h"

#include "matrices/support/error.h"

namespace sm {

std::map<std::string, std::string> FieldsOfMount(const std::string& value) {
  static const std::map<std::string, std::string> usual = {
      {"src", "source"}, {"dst", "target"}, {"destination", "target"}, {"ro", "readonly"}};
  std::map<std::string, std::string> fields;
  for (const std::string& field : Split(value, ",")) {
    const size_t sign = field.find('=');
    const std::string key = Lowered(field.substr(0, sign));
    fields[usual.contains(key) ? usual.at(key) : key] =
        sign == std::string::npos ? "true" : field.substr(sign + 1);
  }
  return fields;
}

std::optional<GuestMount> ReadDockerMount(const EngineOption& option) {
  if (option.name == "--mount") {
    auto fields = FieldsOfMount(option.value());
    return GuestMount{fields["source"], fields["target"],
                      MatchesAny(fields["readonly"], {"true", "t", "1"})};
  }
  const Strings parts = Split(option.value(), ":");
  if (parts.empty()) return std::nullopt;
  const bool is_read_only = parts.size() > 1 && Contains(Split(parts.back(), ","), "ro");
  const bool has_two_paths = parts.size() > 1 && Contains(std::string_view("/{"), parts[1].front());
  if (option.name == "--tmpfs") return GuestMount{"", parts[0], is_read_only};
  if (option.name == "--device") return GuestMount{parts[0], parts[has_two_paths ? 1 : 0]};
  if (option.name != "--volume") return std::nullopt;
  return has_two_paths ? GuestMount{parts[0], parts[1], is_read_only}
                       : GuestMount{"", parts[0], is_read_only};
}

EngineOption DockerOptionFor(const GuestMount& mount) {
  if ((mount.source + mount.destination).find_first_of(":,\"") != std::string::npos) {
    throw Unavailable("a path holds a colon, a comma or a quote, which Docker would split");
  }
  if (mount.source.empty()) {
    return MakeOption(
        "--tmpfs", {mount.destination + (mount.read_only ? ":ro" : ":exec,mode=1777,size=512m")});
  }
  // Unlike --volume, this never makes a missing source on the host.
  return MakeOption("--mount",
                    {fmt::format("type=bind,source={},target={}{}", mount.source, mount.destination,
                                 mount.read_only ? ",readonly" : "")});
}

EngineOption ReadOnlyDockerOption(const EngineOption& option) {
  if (option.name == "--device") return option;
  if (option.name == "--mount") return MakeOption(option.name, {option.value() + ",readonly"});
  Strings parts = Split(option.value(), ":");
  parts.resize(3);
  Strings modes = Split(parts[2], ",");
  std::erase(modes, "rw");
  parts[2] = Join(Concatenate({"ro"}, modes), ",");
  return MakeOption(option.name, {Join(parts, ":")});
}

}  // namespace sm
