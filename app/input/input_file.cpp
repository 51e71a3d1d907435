#include "input/input_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "failure.hpp"
#include "support/text.hpp"

namespace stones::app {

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : detail::escape(path)),
      descriptor_(path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw Failure::of_file("read", name_, errno);
}

InputFile::~InputFile() {
  if (descriptor_ != STDIN_FILENO) close(descriptor_);
}

bool InputFile::is_terminal() const { return isatty(descriptor_) == 1; }

Source InputFile::source(std::function<void()> before_waiting) const {
  return {name_, [this, hook = std::move(before_waiting)](std::span<char> buffer) {
            pollfd ready{descriptor_, POLLIN, 0};
            if (hook && poll(&ready, 1, 0) != 1) hook();
            while (true) {
              const ssize_t size = read(descriptor_, buffer.data(), buffer.size());
              if (size >= 0) return static_cast<std::size_t>(size);
              if (errno != EINTR && errno != EAGAIN) throw Failure::of_file("read", name_, errno);
              poll(&ready, 1, -1);
            }
          }};
}

}  // namespace stones::app
