#include "output/destination.hpp"

#include <cerrno>
#include <utility>

#include "failure.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {

Destination::Destination(const std::optional<std::string>& path) {
  if (path && path->empty()) throw InputError("--output is empty; give a file's name");
  if (path && *path != "-") {
    name_ = *path;
    with_file_errors("write", name_, [&] { open_file(platform::path_of(*path)); });
  }
  is_terminal_ = platform::is_terminal(descriptor_);
}

Destination::~Destination() {
  if (owns_descriptor_) platform::close(descriptor_);
}

void Destination::open_file(const std::filesystem::path& path) {
  // A file that the shell has opened may be one that it appends to.
  std::optional<int> inherited = platform::descriptor_named(path);
  for (const int standard : {platform::standard_output, platform::standard_error}) {
    if (!inherited && platform::is_open_as(path, standard)) inherited = standard;
  }
  if (inherited) {
    descriptor_ = *inherited;
    return;
  }

  // Opening what is there changes nothing, and proves that the user may write it.
  descriptor_ = platform::open(path, platform::Access::write);
  const bool exists = owns_descriptor_ = descriptor_ >= 0;
  if (!exists && errno != ENOENT) fail();
  if (exists && !platform::is_regular_file(descriptor_)) return;
  if (std::exchange(owns_descriptor_, false)) platform::close(descriptor_);
  if (platform::is_mount_point(path)) {
    throw Failure(Status::file, "cannot write " + detail::escape(name_) +
                                    ": it is a mount point, so it cannot be replaced in one step; "
                                    "mount its folder, or redirect with >");
  }

  staged_.emplace(path);
  descriptor_ = platform::open(
      staged_->path(), exists ? platform::Access::create_private : platform::Access::create);
  owns_descriptor_ = descriptor_ >= 0;
  if (!owns_descriptor_) fail();
  if (exists) platform::copy_access(path, descriptor_);
}

void Destination::write(std::string_view bytes) {
  has_written_ = true;
  if (platform::write(descriptor_, bytes)) return;
  if (errno == EPIPE) platform::die_of_closed_pipe();
  fail();
}

void Destination::close_staged() {
  if (!platform::flush_to_disk(descriptor_)) fail();
  if (std::exchange(owns_descriptor_, false)) platform::close(descriptor_);
}

void Destination::commit() {
  if (!staged_) return;
  close_staged();
  with_file_errors("write", name_, [&] { staged_->commit(); });
}

std::optional<std::string> Destination::keep_unfinished() {
  if (!staged_ || !has_written_) return std::nullopt;
  close_staged();
  // Creating the name first makes sure that the output of an earlier stop stays.
  for (unsigned number = 1;; ++number) {
    const std::string name = name_ + ".part" + std::to_string(number);
    const int reserved = platform::open(platform::path_of(name), platform::Access::create);
    if (reserved < 0 && errno == EEXIST) continue;
    if (reserved < 0) fail();
    platform::close(reserved);
    std::filesystem::rename(staged_->path(), platform::path_of(name));
    return name;
  }
}

void Destination::fail() const { throw Failure::of_file("write", name_, errno); }

}  // namespace stones::app
