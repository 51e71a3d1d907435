#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <thread>
#include <tuple>

#include "on_exit.hpp"
#include "platform/platform.hpp"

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

std::atomic<const char*> doomed_path = nullptr;
std::atomic<void (*)()> interrupt_report = nullptr;

extern "C" void clean_up_and_die(int signal_number) {
  if (const char* const path = doomed_path) unlink(path);
  if (const auto report = interrupt_report.load(); report != nullptr && signal_number == SIGINT) {
    report();
  }
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

/// One that is ignored, as under nohup or in a background job, stays so.
void catch_if_fatal(int signal_number) {
  for (const int harmless : {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH}) {
    if (signal_number == harmless) return;
  }
#if defined(SIGINFO)
  if (signal_number == SIGINFO || signal_number == SIGIO) return;
#endif
  struct sigaction action {};
  if (sigaction(signal_number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
  action.sa_handler = clean_up_and_die;
  sigaction(signal_number, &action, nullptr);
}

/// Whether a call that failed should be repeated; if so, it waits for the descriptor first.
bool may_retry(int descriptor, short event) {
  if (errno != EINTR && errno != EAGAIN) return false;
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
  std::signal(SIGPIPE,
              SIG_DFL);  // A closed pipe ends the process quietly, whatever the parent set.
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on a file's size is an ordinary write error.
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

bool read_would_wait(int descriptor) {
  pollfd ready{descriptor, POLLIN, 0};
  return poll(&ready, 1, 0) != 1;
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

bool reader_left(int descriptor) {
  pollfd state{descriptor, 0, 0};
  return poll(&state, 1, 0) == 1 && (state.revents & POLLERR) != 0;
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
  std::ignore = fchown(descriptor, old.st_uid, static_cast<gid_t>(-1));
}

void die_of_closed_pipe() {
  std::raise(SIGPIPE);
  if (const char* const path = doomed_path) unlink(path);
  _exit(128 + SIGPIPE);  // The parent has blocked the signal.
}

void remove_on_signal(const std::filesystem::path* path) {
  doomed_path = path != nullptr ? path->c_str() : nullptr;
  for (int signal_number = 1; path != nullptr && signal_number < NSIG; ++signal_number) {
    catch_if_fatal(signal_number);
  }
}

void on_interrupt(void (*report)()) {
  interrupt_report = report;
  if (report != nullptr) catch_if_fatal(SIGINT);
}

void without_signals(const std::function<void()>& work) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  const detail::OnExit restore([&] { pthread_sigmask(SIG_SETMASK, &before, nullptr); });
  work();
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
