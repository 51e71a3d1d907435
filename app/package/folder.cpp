#include "package/folder.hpp"

#include <fmt/format.h>

#include <vector>

#include "failure.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {

PackageFolder::PackageFolder(std::string name) : name_(std::move(name)) {
  if (name_.empty()) throw InputError("DIR is empty; give a folder's name");
  with_file_errors("write", name_, [&] {
    require_free();
    // A folder that exists may be a mounted volume, which can be filled but not replaced.
    std::filesystem::create_directory(staged_.emplace(exists_ ? folder_ / "new" : folder_).path());
  });
}

void PackageFolder::require_free() {
  folder_ = std::filesystem::weakly_canonical(std::filesystem::absolute(platform::path_of(name_)));
  if (!folder_.has_filename()) folder_ = folder_.parent_path();
  const auto refuse = [&](std::string_view why) {
    return Failure(Status::file, fmt::format("cannot write {}: {}; name a new folder",
                                             detail::escape(name_), why));
  };
  if (!is_directory(folder_.parent_path())) throw refuse("the folder above it does not exist");
  exists_ = exists(folder_);
  if (exists_ && (!is_directory(folder_) || !is_empty(folder_))) {
    throw refuse("it holds something already");
  }
}

void PackageFolder::add_folder(const std::filesystem::path& within) {
  std::filesystem::path path = staged_->path();
  for (const std::filesystem::path& part : within) {
    if (exists(path /= part)) continue;
    platform::remove_on_signal(path);
    with_file_errors("write", name_, [&] { create_directory(path); });
  }
}

void PackageFolder::add_file(const std::string& within, std::string_view text) {
  add_folder(std::filesystem::path(within).parent_path());
  const std::filesystem::path path = staged_->path() / within;
  platform::remove_on_signal(path);
  const int descriptor = platform::open(path, platform::Access::create);
  const bool written = descriptor >= 0 && platform::write(descriptor, text);
  const int reason = errno;
  if (descriptor >= 0) platform::close(descriptor);
  if (!written) throw Failure::of_file("write", name_, reason);
}

void PackageFolder::commit() {
  const auto move_in = [&] {
    if (!exists_) return staged_->commit();
    const std::vector<std::filesystem::path> parts(
        std::filesystem::directory_iterator(staged_->path()), {});
    for (const std::filesystem::path& part : parts) rename(part, folder_ / part.filename());
  };
  // Renaming is quick, so a signal can wait for it, and never finds half a package.
  platform::without_signals([&] { with_file_errors("write", name_, move_in); });
}

}  // namespace stones::app
