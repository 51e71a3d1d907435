#include "output/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace stones::app {
namespace {

std::atomic<const char*> temporary_path = nullptr;

extern "C" void remove_temporary_and_die(int signal_number) {
  if (const char* const path = temporary_path) unlink(path);
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

}  // namespace

void prepare_write_signals() {
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);
}

void die_of_closed_pipe() {
  std::raise(SIGPIPE);
  _exit(128 + SIGPIPE);  // The parent has blocked the signal.
}

int create_temporary(std::string& path) {
  // Signals wait while the file exists but the handler does not know its name.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  for (const int fatal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU}) {
    const bool was_ignored = std::signal(fatal, remove_temporary_and_die) == SIG_IGN;
    if (was_ignored && fatal == SIGHUP) std::signal(fatal, SIG_IGN);  // Under nohup.
  }
  const int descriptor = mkstemp(path.data());
  const int error_number = errno;
  if (descriptor >= 0) temporary_path = path.c_str();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  errno = error_number;
  return descriptor;
}

void forget_temporary() { temporary_path = nullptr; }

}  // namespace stones::app
