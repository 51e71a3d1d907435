#pragma once

#include <sys/types.h>

#include <functional>

namespace stones::app::platform {

void set_up_signals();

/// `start` begins a process group and returns its id, or 0 if it fails. It must not allocate. Until
/// end_group(), a signal that ends this process first kills the group.
pid_t start_group(const std::function<pid_t()>& start);
void end_group(pid_t group);

}  // namespace stones::app::platform
