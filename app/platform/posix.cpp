#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <thread>
#include <tuple>

#include "platform/platform.hpp"
#include "platform/posix_signals.hpp"

#if defined(__linux__)
#include <sys/xattr.h>
#endif

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace stones::app::platform {
namespace {

#if defined(O_PATH)
constexpr int placeholder_mode = O_PATH;
#else
constexpr int placeholder_mode = O_RDONLY;
#endif

/// Whether a call that failed should be repeated; if so, it waits for the descriptor first.
bool may_retry(int descriptor, short event) {
  if ((errno != EINTR && errno != EAGAIN) || (event == POLLIN && is_interrupted())) return false;
  pollfd ready{descriptor, event, 0};
  poll(&ready, 1, -1);
  return true;
}

}  // namespace

std::vector<std::string> start(int argc, char** argv) {
#if defined(__GLIBC__)
  // The process's size follows what the solver counts: large blocks go back to the system when
  // freed, and threads reserve no heaps of their own.
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
  mallopt(M_ARENA_MAX, 1);
#endif
  set_up_signals();
  // A closed standard descriptor would go to the next file opened, and then be read or written as
  // that stream. A folder holds its place, and fails as it would.
  for (const int standard : {standard_input, standard_output, standard_error}) {
    if (fcntl(standard, F_GETFD) < 0) std::ignore = ::open("/", placeholder_mode);
  }
  return {argv + std::min(argc, 1), argv + argc};
}

std::filesystem::path path_of(std::string_view text) { return text; }

int open(const std::filesystem::path& path, Access access) {
  const int mode = access == Access::read ? O_RDONLY : O_WRONLY;
  const int creating = access >= Access::create ? O_CREAT | O_EXCL : 0;
  return ::open(path.c_str(), mode | creating | O_CLOEXEC, access == Access::create ? 0666 : 0600);
}

void close(int descriptor) { ::close(descriptor); }

std::optional<std::size_t> read(int descriptor, std::span<char> buffer) {
  while (true) {
    const ssize_t size = ::read(descriptor, buffer.data(), buffer.size());
    if (size >= 0) return static_cast<std::size_t>(size);
    if (!may_retry(descriptor, POLLIN)) return std::nullopt;
  }
}

bool read_would_wait([[maybe_unused]] int descriptor) {
#if defined(__EMSCRIPTEN__)
  return false;  // It cannot poll a file.
#else
  pollfd ready{descriptor, POLLIN, 0};
  return poll(&ready, 1, 0) != 1;
#endif
}

bool write(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && !may_retry(descriptor, POLLOUT)) return false;
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
  return true;
}

bool flush_to_disk(int descriptor) { return fsync(descriptor) == 0 || errno == EINVAL; }

bool is_terminal(int descriptor) { return isatty(descriptor) == 1; }

bool is_regular_file(int descriptor) {
  struct stat file {};
  return fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode);
}

bool shows_progress() {
  const char* const kind = std::getenv("TERM");
  return is_terminal(standard_error) && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool reader_left([[maybe_unused]] int descriptor) {
#if defined(__EMSCRIPTEN__)
  return false;
#else
  pollfd state{descriptor, 0, 0};
  return poll(&state, 1, 0) == 1 && (state.revents & POLLERR) != 0;
#endif
}

std::optional<int> descriptor_named(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::path hop = std::filesystem::absolute(path, error);
  for (int hops = 0; hops < most_links && !error; ++hops) {
    const std::string name = hop.filename().string();
    int descriptor = 0;
    if (std::from_chars(name.data(), name.data() + name.size(), descriptor).ptr ==
            name.data() + name.size() &&
        !name.empty() && std::filesystem::equivalent(hop.parent_path(), "/dev/fd", error)) {
      return descriptor;
    }
    hop = hop.parent_path() / std::filesystem::read_symlink(hop, error);
  }
  return std::nullopt;
}

bool is_open_as(const std::filesystem::path& path, int descriptor) {
  struct stat named {};
  struct stat opened {};
  return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

void copy_access(const std::filesystem::path& from, int descriptor) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) return;
  // Apart, because a user may give a file to any of their groups, but to no other owner.
  std::ignore = fchown(descriptor, static_cast<uid_t>(-1), old.st_gid);
  fchmod(descriptor, old.st_mode & 0777);
#if defined(__linux__)
  // With an ACL, the mode's bits for the group are only its mask. Without one, the new file must
  // not keep what it has inherited from its folder.
  constexpr const char* acl = "system.posix_acl_access";
  std::vector<char> entries(1 << 16);
  if (const ssize_t size = getxattr(from.c_str(), acl, entries.data(), entries.size()); size < 0) {
    fremovexattr(descriptor, acl);
  } else if (fsetxattr(descriptor, acl, entries.data(), static_cast<std::size_t>(size), 0) != 0) {
    fchmod(descriptor, old.st_mode & 0700);
  }
#endif
  std::ignore = fchown(descriptor, old.st_uid, static_cast<gid_t>(-1));
}

bool is_mount_point([[maybe_unused]] const std::filesystem::path& path) {
#if defined(STATX_ATTR_MOUNT_ROOT)
  struct statx file {};
  return statx(AT_FDCWD, path.c_str(), 0, 0, &file) == 0 &&
         (file.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
#else
  return false;
#endif
}

unsigned usable_cores() {
#if defined(__linux__)
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&cores));
  }
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace stones::app::platform
