#if defined(_WIN32)

#include <windows.h>

#include <array>
#include <cstdio>
#include <memory>
#include <mutex>
#include <system_error>

#include "platform/platform.hpp"
#include "platform/process.hpp"

namespace stones::app::platform {
namespace {

struct CloseIt {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseIt>;

void require(bool done) {
  if (!done) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

Handle own(HANDLE handle) {
  require(handle != nullptr && handle != INVALID_HANDLE_VALUE);
  return Handle(handle);
}

/// A program splits this line again. Backslashes are special only before a quotation mark.
std::wstring command_line(const std::vector<std::string>& command) {
  std::wstring line;
  for (const std::string& word : command) {
    line += line.empty() ? L"\"" : L" \"";
    std::size_t backslashes = 0;
    for (const wchar_t unit : path_of(word).wstring()) {
      if (unit == L'"') line.append(backslashes + 1, L'\\');
      backslashes = unit == L'\\' ? backslashes + 1 : 0;
      line += unit;
    }
    line.append(backslashes, L'\\') += L'"';
  }
  return line;
}

/// The system removes it when its last handle is closed.
Handle file_holding(std::string_view text, SECURITY_ATTRIBUTES& inherited) {
  std::array<wchar_t, MAX_PATH + 1> name{};
  require(GetTempFileNameW(std::filesystem::temp_directory_path().c_str(), L"stn", 0, name.data()));
  Handle file =
      own(CreateFileW(name.data(), GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS,
                      FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  DWORD written = 0;
  require(WriteFile(file.get(), text.data(), static_cast<DWORD>(text.size()), &written, nullptr));
  SetFilePointer(file.get(), 0, nullptr, FILE_BEGIN);
  return file;
}

struct Child {
  Handle job;  ///< Closing it ends all that the program has started, even if this process dies.
  Handle process;
  Handle output;
  Handle errors;
};

Child start_child(const std::vector<std::string>& command, std::string_view input,
                  const std::filesystem::path& folder) {
  // No other thread may start a program while these handles can be inherited.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  Child child;
  child.job = own(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION rules{};
  rules.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  require(SetInformationJobObject(child.job.get(), JobObjectExtendedLimitInformation, &rules,
                                  sizeof rules));

  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const Handle test = file_holding(input, inherited);
  const auto pipe_to = [&](Handle& kept) {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    require(CreatePipe(&reading, &writing, &inherited, 1 << 20));
    kept = own(reading);
    SetHandleInformation(reading, HANDLE_FLAG_INHERIT, 0);
    return own(writing);
  };
  const Handle output = pipe_to(child.output);
  const Handle errors = pipe_to(child.errors);

  STARTUPINFOW streams{};
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  streams.hStdInput = test.get();
  streams.hStdOutput = output.get();
  streams.hStdError = errors.get();
  PROCESS_INFORMATION started{};
  std::wstring line = command_line(command);
  require(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr,
                         folder.empty() ? nullptr : folder.c_str(), &streams, &started));
  child.process = own(started.hProcess);
  const Handle thread = own(started.hThread);
  AssignProcessToJobObject(child.job.get(), started.hProcess);
  ResumeThread(started.hThread);
  return child;
}

/// Adds to `text` what has been written; returns whether there was any.
bool collect(HANDLE pipe, std::string& text) {
  DWORD ready = 0;
  if (!PeekNamedPipe(pipe, nullptr, 0, nullptr, &ready, nullptr) || ready == 0) return false;
  const std::size_t before = text.size();
  text.resize(before + ready);
  if (!ReadFile(pipe, text.data() + before, ready, &ready, nullptr)) ready = 0;
  text.resize(before + ready);
  return ready > 0;
}

}  // namespace

Run run_program(const std::vector<std::string>& command, std::string_view input,
                const RunLimits& limits, const std::filesystem::path& folder) {
  const Child child = start_child(command, input, folder);
  const auto start = std::chrono::steady_clock::now();
  Run run;
  for (bool is_writing = false; run.output.size() <= limits.output_bytes;) {
    const bool has_ended =
        WaitForSingleObject(child.process.get(), is_writing ? 0 : 10) == WAIT_OBJECT_0;
    if (!has_ended &&
        (limits.abandoned || std::chrono::steady_clock::now() - start > limits.time)) {
      run.end = Run::End::timed_out;
      return run;
    }
    is_writing = collect(child.output.get(), run.output);
    is_writing |= collect(child.errors.get(), run.errors) && !has_ended;
    run.forget_old_errors();
    if (is_writing || !has_ended) continue;
    DWORD status = 0;
    GetExitCodeProcess(child.process.get(), &status);
    run.status = static_cast<int>(status);
    if (status >> 28 == 0xC) {  // The system's own codes for errors.
      std::array<char, 32> cause{};
      std::snprintf(cause.data(), cause.size(), "exception 0x%08lX", status);
      run.end = Run::End::crashed;
      run.cause = cause.data();
    }
    return run;
  }
  run.end = Run::End::flooded;
  return run;
}

// The size of the stack is written in the program's file.
std::vector<std::string> flags_for_stack() {
  return {"-Wl,--stack," + std::to_string(stack_bytes)};
}

void set_environment(const char* name, const char* value) { SetEnvironmentVariableA(name, value); }

}  // namespace stones::app::platform

#endif
