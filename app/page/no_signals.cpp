// What WebAssembly has in place of signals and processes. The page stops a run by ending its
// worker.
#include <cstdlib>
#include <system_error>

#include "platform/platform.hpp"
#include "platform/posix_signals.hpp"
#include "platform/process.hpp"

namespace stones::app::platform {

void set_up_signals() {}
void remove_on_signal(const std::filesystem::path& /*path*/) {}
void defer_interrupt() {}
bool is_interrupted() { return false; }
void die_if_interrupted() {}
void without_signals(const std::function<void()>& work) { work(); }

void exit_at_once(int status) { std::_Exit(status); }
void die_of_closed_pipe() { exit_at_once(141); }

Run run_program(const std::vector<std::string>& /*command*/, std::string_view /*input*/,
                const RunLimits& /*limits*/, const std::filesystem::path& /*folder*/) {
  throw std::system_error(std::make_error_code(std::errc::function_not_supported));
}

std::vector<std::string> flags_for_stack() { return {}; }
void set_environment(const char* /*name*/, const char* /*value*/) {}

}  // namespace stones::app::platform
