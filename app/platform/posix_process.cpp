#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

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

/// Programs inherit it.
void set_soft_limit(int resource, rlim_t wanted) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0) return;
  limit.rlim_cur = std::min(limit.rlim_max, wanted);
  setrlimit(resource, &limit);
}

/// A pipe that no other program inherits.
struct Pipe {
  Pipe() {
    if (pipe(ends.data()) != 0) fail_to_start(errno);
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close_end(0);
    close_end(1);
  }

  void close_end(std::size_t end) {
    if (ends[end] >= 0) close(std::exchange(ends[end], -1));
  }

  /// Returns whether there was anything to add.
  bool read_into(std::string& text) {
    std::array<char, 1 << 16> bytes;
    const std::size_t size = read(ends[0], bytes).value_or(0);
    text.append(bytes.data(), size);
    if (size == 0) close_end(0);
    return size > 0;
  }

  std::array<int, 2> ends{};
};

/// The program leads a session and a process group of its own, so that all that it starts is known.
pid_t spawn(std::vector<std::string> command, int input, int output, int errors,
            const std::filesystem::path& folder) {
  // To fill a larger stack, or to dump a core, takes so long that a crash would seem a timeout.
  set_soft_limit(RLIMIT_STACK, stack_bytes);
  set_soft_limit(RLIMIT_CORE, 0);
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
  posix_spawn_file_actions_adddup2(&files, errors, standard_error);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&files, folder.c_str());
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  sigset_t all;
  std::memset(&all, 0xFF, sizeof all);  // sigfillset() leaves out two, which glibc then ignores.
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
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
  Child(const std::vector<std::string>& command, std::string_view input,
        const std::filesystem::path& folder) {
    // No other thread may start a program before these descriptors are marked to stay here.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    std::FILE* const file = std::tmpfile();
    if (file == nullptr) fail_to_start(errno);
    const detail::OnExit close_file([&] { std::fclose(file); });
    const int test = fileno(file);
    if (!write(test, input) || lseek(test, 0, SEEK_SET) != 0) fail_to_start(errno);
    fcntl(test, F_SETFD, FD_CLOEXEC);
    pipes_ = std::make_unique<std::array<Pipe, 2>>();
    id_ = spawn(command, test, (*pipes_)[0].ends[1], (*pipes_)[1].ends[1], folder);
    for (Pipe& one : *pipes_) one.close_end(1);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  ~Child() { end_group(id_); }

  /// It is not reaped yet, so its id cannot pass to another process before the group is killed.
  [[nodiscard]] std::optional<siginfo_t> ending() const {
    siginfo_t state{};
    waitid(P_PID, static_cast<id_t>(id_), &state, WEXITED | WNOHANG | WNOWAIT);
    return state.si_pid != 0 ? std::optional(state) : std::nullopt;
  }

  /// Adds what it writes within a moment; returns whether there was any.
  bool collect(Run& run, bool may_wait) {
    auto& [output, errors] = *pipes_;
    std::array<pollfd, 2> ready{{{output.ends[0], POLLIN, 0}, {errors.ends[0], POLLIN, 0}}};
    const bool is_open = output.ends[0] >= 0 || errors.ends[0] >= 0;
    if (!is_open && may_wait) {
      // The process is most likely about to end.
      std::this_thread::sleep_for(pause_);
      pause_ = std::min(2 * pause_, std::chrono::microseconds(20'000));
    }
    if (!is_open || poll(ready.data(), 2, may_wait ? 20 : 0) < 1) return false;
    const bool has_output = ready[0].revents != 0 && output.read_into(run.output);
    const bool has_errors = ready[1].revents != 0 && errors.read_into(run.errors);
    run.forget_old_errors();
    return has_output || has_errors;
  }

 private:
  pid_t id_ = 0;
  std::unique_ptr<std::array<Pipe, 2>> pipes_;  // For its output and its errors.
  std::chrono::microseconds pause_{25};
};

}  // namespace

Run run_program(const std::vector<std::string>& command, std::string_view input,
                const RunLimits& limits, const std::filesystem::path& folder) {
  Child child(command, input, folder);
  const auto start = std::chrono::steady_clock::now();
  Run run;
  while (run.output.size() <= limits.output_bytes) {
    const std::optional<siginfo_t> ending = child.ending();
    const bool is_late = limits.abandoned || std::chrono::steady_clock::now() - start > limits.time;
    if (!ending && is_late) {
      run.end = Run::End::timed_out;
      return run;
    }
    // What it has started may write errors for ever, so once it is late only the output is read on.
    const std::size_t before = run.output.size();
    const bool has_written = child.collect(run, !ending);
    if (!ending || (has_written && (!is_late || run.output.size() > before))) continue;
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

std::vector<std::string> flags_for_stack() { return {}; }

void set_environment(const char* name, const char* value) { setenv(name, value, 1); }

}  // namespace stones::app::platform
