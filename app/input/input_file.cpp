#include "input/input_file.hpp"

#include <cerrno>
#include <utility>

#include "failure.hpp"
#include "platform/platform.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : detail::escape(path)),
      descriptor_(path == "-" ? platform::standard_input
                              : platform::open(platform::path_of(path), platform::Access::read)) {
  if (descriptor_ < 0) throw Failure::of_file("read", name_, errno);
  // A second reader would find nothing left, and take that for an empty list.
  static bool is_input_taken = false;
  const std::filesystem::path file = platform::path_of(path);
  std::error_code ignored;
  const bool is_input =
      path == "-" || (platform::descriptor_named(file) == platform::standard_input &&
                      !std::filesystem::is_regular_file(file, ignored));
  if (is_input && !is_terminal() && std::exchange(is_input_taken, true)) {
    throw InputError("standard input is named twice; put one of the two in a file");
  }
}

InputFile::~InputFile() {
  if (descriptor_ != platform::standard_input) platform::close(descriptor_);
}

bool InputFile::is_terminal() const { return platform::is_terminal(descriptor_); }

Source InputFile::source(std::function<void()> before_waiting) const {
  return {name_, [this, hook = std::move(before_waiting)](std::span<char> buffer) {
            if (hook && platform::read_would_wait(descriptor_)) hook();
            const std::optional<std::size_t> size = platform::read(descriptor_, buffer);
            if (platform::is_interrupted()) {
              throw LimitError(LimitError::Cause::cancelled, "interrupted");
            }
            if (!size) throw Failure::of_file("read", name_, errno);
            return *size;
          }};
}

}  // namespace stones::app
