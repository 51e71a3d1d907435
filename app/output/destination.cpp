#include "output/destination.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <tuple>

#include "failure.hpp"
#include "output/signals.hpp"
#include "stones/errors.hpp"

namespace stones::app {
namespace {

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

/// Renaming over a symbolic link would replace the link, so go to where it points.
std::string follow_links(std::string path) {
  std::array<char, PATH_MAX> target;
  for (int hops = 0; hops < 40; ++hops) {
    const ssize_t size = readlink(path.c_str(), target.data(), target.size());
    if (size <= 0) break;
    path = target[0] == '/' ? "" : folder_of(path);
    path.append(target.data(), static_cast<std::size_t>(size));
  }
  return path;
}

bool is_open_as(const struct stat& file, int descriptor) {
  struct stat other {};
  return fstat(descriptor, &other) == 0 && other.st_dev == file.st_dev &&
         other.st_ino == file.st_ino;
}

mode_t new_file_mode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

Destination::Destination(const std::optional<std::string>& path) {
  if (path && path->empty()) throw InputError("--output is empty; give a file's name");
  if (path && *path != "-") open_file(*path);
  is_terminal_ = isatty(descriptor_) == 1;
}

Destination::~Destination() {
  if (owns_descriptor_) close(descriptor_);
  if (temporary_path_.empty()) return;
  unlink(temporary_path_.c_str());
  forget_temporary();
}

void Destination::open_file(const std::string& path) {
  name_ = path;
  struct stat file {};
  const bool exists = stat(path.c_str(), &file) == 0;
  if (!exists && errno != ENOENT) fail();
  // /dev/stdout may stand for a file that the shell appends to.
  for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) {
    descriptor_ = standard;
    if (exists && is_open_as(file, standard)) return;
  }

  if (exists && !S_ISREG(file.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail();
  } else {
    if (exists && access(path.c_str(), W_OK) != 0) fail();
    final_path_ = follow_links(path);
    temporary_path_ = folder_of(final_path_) + ".stones-XXXXXX";
    descriptor_ = create_temporary(temporary_path_);
    if (descriptor_ < 0) fail();
    // Not every user or file system can keep these, and the output is right without them.
    if (exists) std::ignore = fchown(descriptor_, file.st_uid, file.st_gid);
    fchmod(descriptor_, exists ? file.st_mode & 0777 : new_file_mode());
  }
  owns_descriptor_ = true;
}

void Destination::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EPIPE) {
      die_of_closed_pipe();
    } else if (errno == EAGAIN || errno == EINTR) {
      pollfd ready{descriptor_, POLLOUT, 0};
      poll(&ready, 1, -1);
    } else {
      fail();
    }
  }
}

void Destination::commit() {
  if (temporary_path_.empty()) return;
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail();
  if (std::rename(temporary_path_.c_str(), final_path_.c_str()) != 0) fail();
  forget_temporary();
  temporary_path_.clear();
}

bool Destination::reader_left() const {
  pollfd state{descriptor_, 0, 0};
  return poll(&state, 1, 0) == 1 && (state.revents & POLLERR) != 0;
}

void Destination::fail() const { throw Failure::of_file("write", name_, errno); }

}  // namespace stones::app
