#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <system_error>
#include <thread>

#include "on_exit.hpp"
#include "platform/platform.hpp"
#include "platform/posix_signals.hpp"
#include "platform/process.hpp"

#if !defined(__GLIBC__)
extern "C" char** environ;
#endif

namespace stones::app::platform {
namespace {

[[noreturn]] void fail_to_start(int error) {
  throw std::system_error(error, std::generic_category());
}

/// The program leads a process group of its own, so that all that it starts can be killed.
pid_t spawn(std::vector<std::string> command, int input, int output) {
  std::vector<char*> words(command.size() + 1);
  std::transform(command.begin(), command.end(), words.begin(),
                 [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t files;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&files);
  posix_spawnattr_init(&attributes);
  const detail::OnExit release([&] {
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
  });
  posix_spawn_file_actions_adddup2(&files, input, standard_input);
  posix_spawn_file_actions_adddup2(&files, output, standard_output);
  posix_spawn_file_actions_addopen(&files, standard_error, "/dev/null", O_WRONLY, 0);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  int error = 0;
  const pid_t child = start_group([&] {
    pid_t id = 0;
    error = posix_spawnp(&id, words[0], &files, &attributes, words.data(), environ);
    return error == 0 ? id : 0;
  });
  if (error != 0) fail_to_start(error);
  return child;
}

class Child {
 public:
  /// The input is a file without a name, as on a judge: the program may seek in it, or leave it
  /// unread.
  Child(const std::vector<std::string>& command, std::string_view input) {
    // No other thread may start a program before these descriptors are marked to stay here.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    std::FILE* const file = std::tmpfile();
    if (file == nullptr) fail_to_start(errno);
    const detail::OnExit close_file([&] { std::fclose(file); });
    const int test = fileno(file);
    std::array<int, 2> ends{};
    if (!write(test, input) || lseek(test, 0, SEEK_SET) != 0 || pipe(ends.data()) != 0) {
      fail_to_start(errno);
    }
    for (const int descriptor : {test, ends[0], ends[1]}) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    const detail::OnExit close_ends([&] {
      close(ends[1]);
      if (output_ < 0) close(ends[0]);
    });
    id_ = spawn(command, test, ends[1]);
    output_ = ends[0];
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  ~Child() {
    end_group(id_);
    kill(id_, SIGKILL);  // It may have left its group.
    waitpid(id_, nullptr, 0);
    close(output_);
  }

  /// It is not reaped yet, so its id cannot pass to another process before the group is killed.
  [[nodiscard]] std::optional<siginfo_t> ending() const {
    siginfo_t state{};
    waitid(P_PID, static_cast<id_t>(id_), &state, WEXITED | WNOHANG | WNOWAIT);
    return state.si_pid != 0 ? std::optional(state) : std::nullopt;
  }

  /// Adds to `text` what it writes within a moment; returns whether there was any.
  bool collect(std::string& text, bool may_wait) {
    pollfd ready{output_, POLLIN, 0};
    if (poll(&ready, 1, may_wait ? 20 : 0) != 1) return false;
    std::array<char, 1 << 16> bytes;
    const std::size_t size = read(output_, bytes).value_or(0);
    text.append(bytes.data(), size);
    if (size == 0 && may_wait) {
      // The output is closed, and the process most likely about to end.
      std::this_thread::sleep_for(pause_);
      pause_ = std::min(2 * pause_, std::chrono::microseconds(20'000));
    }
    return size > 0;
  }

 private:
  pid_t id_ = 0;
  int output_ = -1;
  std::chrono::microseconds pause_{25};
};

}  // namespace

Run run_program(const std::vector<std::string>& command, std::string_view input,
                const RunLimits& limits) {
  Child child(command, input);
  const auto start = std::chrono::steady_clock::now();
  Run run;
  while (run.output.size() <= limits.output_bytes) {
    const std::optional<siginfo_t> ending = child.ending();
    if (!ending && (limits.abandoned || std::chrono::steady_clock::now() - start > limits.time)) {
      run.end = Run::End::timed_out;
      return run;
    }
    if (child.collect(run.output, !ending) || !ending) continue;
    if (ending->si_code == CLD_EXITED) {
      run.status = ending->si_status;
    } else {
      run.end = Run::End::crashed;
      run.cause =
          "signal " + std::to_string(ending->si_status) + ", " + strsignal(ending->si_status);
    }
    return run;
  }
  run.end = Run::End::flooded;
  return run;
}

}  // namespace stones::app::platform
