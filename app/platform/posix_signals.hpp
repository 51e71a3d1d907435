#pragma once

#include <sys/types.h>

#include <functional>

namespace stones::app::platform {

void set_up_signals();

/// `start` begins a session and a process group, and returns its id, or 0 if it fails. It must not
/// allocate. Until end_group(), a signal that ends this process first kills the group.
pid_t start_group(const std::function<pid_t()>& start);

/// Kills the group and all else that its leader has started, and waits for the leader.
void end_group(pid_t group);

/// From now on, what a program leaves behind becomes a child of this process, where the system can.
void adopt_orphans();

/// Ends those, but for the ones in a session that is still running.
void end_orphans(bool (*is_running)(pid_t session));

/// Removes a file or folder within the open folder `parent`, and follows no link. Only on Linux can
/// a signal handler list a folder, so elsewhere it must be empty.
void remove_tree(int parent, const char* name);

}  // namespace stones::app::platform
