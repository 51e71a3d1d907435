#include "platform/posix_signals.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <mutex>

#include "on_exit.hpp"
#include "platform/platform.hpp"

namespace stones::app::platform {
namespace {

/// A list that a signal handler can walk, from the newest path to the oldest.
struct Doomed {
  std::string path;
  const Doomed* older;
};

std::atomic<const Doomed*> newest_doomed = nullptr;
std::atomic<bool> defers_interrupt = false;

using Clock = std::chrono::steady_clock;
constexpr Clock::time_point never = Clock::time_point::max();
std::atomic<Clock::time_point> first_interrupt = never;

// Whoever starts a group holds the flag, with signals blocked, so the handler misses none.
std::atomic_flag groups_busy;
std::array<std::atomic<pid_t>, most_programs_at_once> groups{};

void clean_up() {
  while (groups_busy.test_and_set()) continue;
  for (const std::atomic<pid_t>& entry : groups) {
    if (const pid_t group = entry; group != 0) kill(-group, SIGKILL);
  }
  end_orphans([](pid_t) { return false; });
  for (const Doomed* doomed = newest_doomed; doomed != nullptr; doomed = doomed->older) {
    remove_tree(AT_FDCWD, doomed->path.c_str());
  }
}

[[noreturn]] void die_of(int signal_number) {
  clean_up();
  std::signal(signal_number, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal_number);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal_number);
  _exit(128 + signal_number);  // Process 1 survives any signal that it does not catch.
}

extern "C" void on_fatal_signal(int signal_number) {
  if (signal_number == SIGINT && defers_interrupt) {
    // Programs such as timeout send it twice at once.
    if (!is_interrupted()) first_interrupt = Clock::now();
    if (Clock::now() - first_interrupt.load() < std::chrono::seconds(1)) return;
  }
  die_of(signal_number);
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
  action.sa_handler = on_fatal_signal;
  sigfillset(&action.sa_mask);
  sigaction(signal_number, &action, nullptr);
}

/// This takes a hundred system calls, so it waits until there is something to clean up.
void catch_fatal_signals() {
  static std::once_flag once;
  std::call_once(once, [] {
    for (int signal_number = 1; signal_number < NSIG; ++signal_number) {
      catch_if_fatal(signal_number);
    }
  });
}

/// No handler runs meanwhile, and no other thread starts or ends a group.
void with_groups(const std::function<void()>& work) {
  static std::mutex others;
  const std::lock_guard lock(others);
  without_signals([&] {
    while (groups_busy.test_and_set()) continue;
    work();
    groups_busy.clear();
  });
}

}  // namespace

void set_up_signals() {
  // Whatever the parent set, a closed pipe ends the process quietly, and children can be awaited.
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGCHLD, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on a file's size is an ordinary write error.
  if (getpid() == 1) catch_fatal_signals();
}

pid_t start_group(const std::function<pid_t()>& start) {
  catch_fatal_signals();
  adopt_orphans();
  pid_t group = 0;
  with_groups([&] {
    group = start();
    for (std::atomic<pid_t>& entry : groups) {
      if (pid_t free = 0; entry.compare_exchange_strong(free, group)) break;
    }
  });
  return group;
}

void end_group(pid_t group) {
  with_groups([&] {
    kill(-group, SIGKILL);
    waitpid(group, nullptr, 0);
    std::replace(groups.begin(), groups.end(), group, 0);
    end_orphans(
        [](pid_t session) { return std::count(groups.begin(), groups.end(), session) > 0; });
  });
}

void die_of_closed_pipe() {
  std::raise(SIGPIPE);
  exit_at_once(128 + SIGPIPE);  // The parent has blocked the signal.
}

void exit_at_once(int status) {
  // A handler on this thread would wait for ever for the clean-up that it has interrupted.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  clean_up();
  _exit(status);
}

void remove_on_signal(const std::filesystem::path& path) {
  catch_fatal_signals();
  // Never freed, since a signal may come while the program's statics are being destroyed.
  newest_doomed = new Doomed{path.native(), newest_doomed};
}

void defer_interrupt() {
  defers_interrupt = true;
  catch_if_fatal(SIGINT);
}

bool is_interrupted() { return first_interrupt.load() != never; }

void die_if_interrupted() {
  if (is_interrupted()) die_of(SIGINT);
}

void without_signals(const std::function<void()>& work) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  const detail::OnExit restore([&] { pthread_sigmask(SIG_SETMASK, &before, nullptr); });
  work();
}

}  // namespace stones::app::platform
