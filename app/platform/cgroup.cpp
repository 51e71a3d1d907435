#include <algorithm>
#include <array>
#include <charconv>

#include "arithmetic.hpp"
#include "platform/platform.hpp"
#include "text.hpp"

namespace stones::app::platform {
namespace {

std::string read_small_file(const std::string& path) {
  const int descriptor = open(path, Access::read);
  if (descriptor < 0) return "";
  std::array<char, 4096> bytes;
  const std::size_t size = read(descriptor, bytes).value_or(0);
  close(descriptor);
  return {bytes.data(), size};
}

/// "max", "-1" and a missing file all mean that there is no limit.
std::optional<std::uint64_t> leading_number(std::string_view text) {
  std::uint64_t number = 0;
  const bool is_number =
      std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
  return is_number && number > 0 ? std::optional(number) : std::nullopt;
}

void apply_group(const std::string& folder, std::string_view controller, Quota& quota) {
  const bool unified = controller.empty();
  const auto keep_below = [&](const char* file) {
    const auto bytes = leading_number(read_small_file(folder + file));
    if (bytes) quota.memory = std::min(quota.memory.value_or(*bytes), *bytes);
  };
  if (unified) keep_below("/memory.max");
  if (unified) keep_below("/memory.high");  // Above it, the process is slowed to a crawl.
  if (controller == "memory") keep_below("/memory.limit_in_bytes");
  if (controller == "memory") return;
  const std::string text = read_small_file(folder + (unified ? "/cpu.max" : "/cpu.cfs_quota_us"));
  const auto time = leading_number(text);
  if (!time) return;
  const auto period = leading_number(unified ? text.substr(text.find(' ') + 1)
                                             : read_small_file(folder + "/cpu.cfs_period_us"));
  const auto cores = static_cast<unsigned>(
      std::min<std::uint64_t>(detail::divide_up(*time, period.value_or(1)), 1 << 20));
  quota.cores = std::min(quota.cores.value_or(cores), cores);
}

}  // namespace

Quota read_quota(const std::string& root) {
  Quota quota;
  const std::string groups = read_small_file(root + "/proc/self/cgroup");
  // Each line is ID:CONTROLLERS:PATH. Every group from that one up to the root may set a limit.
  // Version 2 names no controller. In version 1, each has a folder, if only as a link.
  for (std::size_t start = 0, end = 0; (end = groups.find('\n', start)) != std::string::npos;
       start = end + 1) {
    const std::size_t first = groups.find(':', start) + 1;
    const std::size_t second = groups.find(':', first);
    if (second > end) break;
    const std::string list = groups.substr(first, second - first);
    for (const std::string_view controller : detail::split_at_commas(list)) {
      if (!controller.empty() && controller != "memory" && controller != "cpu") continue;
      const std::string mount = std::string(root).append("/sys/fs/cgroup/").append(controller);
      for (std::string path = groups.substr(second + 1, end - second - 1);;
           path.erase(path.rfind('/'))) {
        if (path != "/") apply_group(mount + path, controller, quota);
        if (!path.starts_with('/')) break;
      }
    }
  }
  return quota;
}

}  // namespace stones::app::platform
