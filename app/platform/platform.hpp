#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Every call that differs between operating systems. Text is UTF-8, files are descriptors, and a
// function that fails leaves the reason in errno.
namespace stones::app::platform {

inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

/// A longer chain of symbolic links is taken for a loop.
inline constexpr int most_links = 40;

inline constexpr unsigned most_programs_at_once = 256;

/// Readies the process, and returns the words after the program's name.
std::vector<std::string> start(int argc, char** argv);

std::filesystem::path path_of(std::string_view text);

enum class Access { read, write, create, create_private };

/// A descriptor, or -1. Creating fails if the file exists, and the others if it does not.
int open(const std::filesystem::path& path, Access access);
void close(int descriptor);

/// Waits for some bytes; 0 is the end.
std::optional<std::size_t> read(int descriptor, std::span<char> buffer);
bool read_would_wait(int descriptor);

/// Writes all the bytes.
bool write(int descriptor, std::string_view bytes);
bool flush_to_disk(int descriptor);

bool is_terminal(int descriptor);
bool is_regular_file(int descriptor);

/// Whether standard error is a terminal that can redraw a line.
bool shows_progress();

/// Whether it is a pipe that nobody reads any more.
bool reader_left(int descriptor);

/// The descriptor that a name such as /dev/fd/3 stands for.
std::optional<int> descriptor_named(const std::filesystem::path& path);

/// Whether the descriptor is open on that file.
bool is_open_as(const std::filesystem::path& path, int descriptor);

/// Gives a new file the owner, group, permissions and ACL of an old one, as far as the user may.
void copy_access(const std::filesystem::path& from, int descriptor);

/// Whether something is mounted there, so that nothing can be renamed over it.
bool is_mount_point(const std::filesystem::path& path);

/// Ends the process as a write to a closed pipe would.
[[noreturn]] void die_of_closed_pipe();

/// Ends the process from any thread, and cleans up as for a signal. It runs no destructor.
[[noreturn]] void exit_at_once(int status);

/// A signal that ends the process first removes these files and folders, the newest first. Outside
/// Linux and Windows, a folder must be empty by then.
void remove_on_signal(const std::filesystem::path& path);

/// From now on Ctrl-C only makes is_interrupted() true, unless one came over a second before.
void defer_interrupt();
bool is_interrupted();

/// Ends the process as a deferred Ctrl-C would have.
void die_if_interrupted();

/// Signals wait until work() has ended.
void without_signals(const std::function<void()>& work);

/// The cores that the process may run on, whatever its quota.
unsigned usable_cores();

/// What a container allows the process, where it sets a limit.
struct Quota {
  std::optional<std::uint64_t> memory;
  std::optional<unsigned> cores;
};

/// `root` is where /proc and /sys stand. Only Linux has them.
Quota read_quota(const std::string& root = "");

}  // namespace stones::app::platform
