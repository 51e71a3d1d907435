#pragma once

#include <string>

namespace stones::app {

/// Makes a closed pipe end the process quietly, whatever the parent had set, and turns a file size
/// limit into an ordinary write error.
void prepare_write_signals();

/// Ends the process as a write to a closed pipe would.
[[noreturn]] void die_of_closed_pipe();

/// As mkstemp, but a signal that ends the process removes the file first, until
/// forget_temporary(). There is one such file at a time, and `path` must outlive it.
int create_temporary(std::string& path);
void forget_temporary();

}  // namespace stones::app
