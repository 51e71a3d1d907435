#if defined(_WIN32)

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "platform/platform.hpp"

namespace stones::app::platform {
namespace {

constexpr std::size_t most_bytes_at_once = 1 << 30;
constexpr int closed_pipe_status = 141;  // As a POSIX shell shows it.

// The handler of Ctrl-C runs on a thread of its own.
std::recursive_mutex handler_mutex;
std::vector<std::filesystem::path> doomed_paths;
std::atomic<bool> defers_interrupt = false;
std::atomic<bool> has_interrupt = false;
UINT old_code_page = 0;

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

int errno_for(DWORD error) {
  if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND) return ENOENT;
  if (error == ERROR_FILE_EXISTS) return EEXIST;
  if (error == ERROR_BROKEN_PIPE || error == ERROR_NO_DATA || error == ERROR_PIPE_NOT_CONNECTED) {
    return EPIPE;
  }
  if (error == ERROR_DISK_FULL || error == ERROR_HANDLE_DISK_FULL) return ENOSPC;
  if (error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION) return EACCES;
  return error == ERROR_INVALID_HANDLE ? EBADF : error == ERROR_INVALID_NAME ? EINVAL : EIO;
}

void restore_console() {
  if (old_code_page != 0) SetConsoleOutputCP(old_code_page);
}

void clean_up() {
  const std::lock_guard lock(handler_mutex);
  for (auto path = doomed_paths.rbegin(); path != doomed_paths.rend(); ++path) {
    std::error_code ignored;
    std::filesystem::remove_all(*path, ignored);
  }
  restore_console();
}

BOOL WINAPI on_console_event(DWORD event) {
  if (event == CTRL_C_EVENT && defers_interrupt && !has_interrupt.exchange(true)) return TRUE;
  clean_up();
  return FALSE;  // The system then ends the process.
}

}  // namespace

std::vector<std::string> start(int /*argc*/, char** /*argv*/) {
  old_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit(restore_console);
  SetConsoleCtrlHandler(on_console_event, TRUE);

  // main()'s words are in a code page that may lack their characters.
  int count = 0;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int index = 1; index < count; ++index) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide[index], -1, nullptr, 0, nullptr, nullptr);
    std::string& word = words.emplace_back(static_cast<std::size_t>(size - 1), '\0');
    WideCharToMultiByte(CP_UTF8, 0, wide[index], -1, word.data(), size, nullptr, nullptr);
  }
  LocalFree(wide);
  return words;
}

std::filesystem::path path_of(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

int open(const std::filesystem::path& path, Access access) {
  // Shared for deletion, so that a file can be replaced or removed while it is open.
  const HANDLE handle = CreateFileW(
      path.c_str(), access == Access::read ? GENERIC_READ : GENERIC_WRITE,
      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
      access >= Access::create ? CREATE_NEW : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle != INVALID_HANDLE_VALUE) {
    return _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY);
  }
  const int reason = errno_for(GetLastError());
  std::error_code ignored;
  errno = std::filesystem::is_directory(path, ignored) ? EISDIR : reason;
  return -1;
}

void close(int descriptor) { _close(descriptor); }

// Handles, unlike the C library's descriptors, translate no line ends.
std::optional<std::size_t> read(int descriptor, std::span<char> buffer) {
  DWORD size = 0;
  const auto room = static_cast<DWORD>(std::min(buffer.size(), most_bytes_at_once));
  if (ReadFile(handle_of(descriptor), buffer.data(), room, &size, nullptr) != 0) return size;
  errno = errno_for(GetLastError());
  return errno == EPIPE ? std::optional<std::size_t>(0) : std::nullopt;
}

bool read_would_wait(int descriptor) {
  const HANDLE handle = handle_of(descriptor);
  DWORD ready = 0;
  if (GetFileType(handle) != FILE_TYPE_PIPE) return GetFileType(handle) != FILE_TYPE_DISK;
  return PeekNamedPipe(handle, nullptr, 0, nullptr, &ready, nullptr) == 0 || ready == 0;
}

bool write(int descriptor, std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
    if (WriteFile(handle_of(descriptor), bytes.data(), size, &written, nullptr) != 0) continue;
    errno = errno_for(GetLastError());
    return false;
  }
  return true;
}

bool flush_to_disk(int descriptor) { return _commit(descriptor) == 0; }

bool is_terminal(int descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) != 0;
}

bool shows_progress() {
  const HANDLE handle = handle_of(standard_error);
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0 &&
         SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

// Windows tells of a closed pipe only at the next write, and has no names for descriptors.
bool reader_left(int /*descriptor*/) { return false; }
std::optional<int> descriptor_named(const std::filesystem::path& /*path*/) { return std::nullopt; }
bool is_open_as(const std::filesystem::path& /*path*/, int /*descriptor*/) { return false; }

bool is_regular_file(int descriptor) {
  return GetFileType(handle_of(descriptor)) == FILE_TYPE_DISK;
}

// A new file has the access list of its folder.
void copy_access(const std::filesystem::path& /*from*/, int /*descriptor*/) {}

bool is_mount_point(const std::filesystem::path& /*path*/) { return false; }

void die_of_closed_pipe() { exit_at_once(closed_pipe_status); }

void exit_at_once(int status) {
  clean_up();
  std::_Exit(status);
}

void remove_on_signal(const std::filesystem::path& path) {
  const std::lock_guard lock(handler_mutex);
  doomed_paths.push_back(path);
}

void defer_interrupt() { defers_interrupt = true; }

bool is_interrupted() { return has_interrupt; }

void die_if_interrupted() {
  if (!has_interrupt) return;
  clean_up();
  ExitProcess(STATUS_CONTROL_C_EXIT);
}

void without_signals(const std::function<void()>& work) {
  const std::lock_guard lock(handler_mutex);
  work();
}

unsigned usable_cores() { return std::max(std::thread::hardware_concurrency(), 1U); }

}  // namespace stones::app::platform

#endif
