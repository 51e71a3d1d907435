// What a program starts may leave its process group. On Linux this process adopts it once its
// parent has ended, and so can still end it, and remove the files that it has left. A signal
// handler calls this, so it allocates nothing.
#include "platform/posix_signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#if defined(__linux__)
#include <dirent.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstddef>
#include <cstring>

#include "text.hpp"
#endif

namespace stones::app::platform {

#if defined(__linux__)
namespace {

std::atomic<bool> has_adopted = false;

/// Calls visit(folder, entry) for all that the folder holds.
template <class Visit>
void for_each_entry(int parent, const char* name, const Visit& visit) {
  const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (folder < 0) return;
  std::array<char, 4096> entries{};
  for (long size = 0;
       (size = syscall(SYS_getdents64, folder, entries.data(), entries.size())) > 0;) {
    unsigned short length = 0;
    for (const char* entry = entries.data(); entry < entries.data() + size; entry += length) {
      std::memcpy(&length, entry + offsetof(dirent64, d_reclen), sizeof length);
      const std::string_view own_name = entry + offsetof(dirent64, d_name);
      if (own_name != "." && own_name != "..") visit(folder, own_name.data());
    }
  }
  ::close(folder);
}

/// Returns whether the process was a child that it has ended.
bool end_if_orphan(pid_t process, bool (*is_running)(pid_t)) {
  siginfo_t state{};
  if (waitid(P_PID, static_cast<id_t>(process), &state, WEXITED | WNOHANG | WNOWAIT) != 0) {
    return false;
  }
  // A child in this session was there before any program, as after `job & exec stones`.
  const pid_t session = getsid(process);
  if (session == getsid(0) || is_running(session) || kill(process, SIGKILL) != 0) return false;
  return waitpid(process, nullptr, 0) == process;
}

}  // namespace

void adopt_orphans() {
  if (!has_adopted.exchange(true)) prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void end_orphans(bool (*is_running)(pid_t)) {
  // Each one that ends leaves its own children to this process.
  for (bool has_ended_any = has_adopted; has_ended_any;) {
    has_ended_any = false;
    for_each_entry(AT_FDCWD, "/proc", [&](int /*folder*/, const char* entry) {
      const auto process = detail::plain_value(entry);
      has_ended_any |= process && end_if_orphan(static_cast<pid_t>(*process), is_running);
    });
  }
}
#else
void adopt_orphans() {}
void end_orphans(bool (* /*is_running*/)(pid_t)) {}
#endif

void remove_tree(int parent, const char* name) {
  if (unlinkat(parent, name, 0) == 0) return;
#if defined(__linux__)
  for_each_entry(parent, name, remove_tree);
#endif
  unlinkat(parent, name, AT_REMOVEDIR);
}

}  // namespace stones::app::platform
