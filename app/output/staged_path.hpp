#pragma once

#include <filesystem>
#include <random>
#include <string>

#include "platform/platform.hpp"

namespace stones::app {

/// An unused name beside a file or folder. What is made under it takes that place on commit(), and
/// is removed otherwise.
class StagedPath {
 public:
  explicit StagedPath(std::filesystem::path target) : target_(std::move(target)) {
    // Renaming over a symbolic link would replace the link, so go to where it points.
    for (int hops = 0; hops < platform::most_links && std::filesystem::is_symlink(target_);
         ++hops) {
      target_ = target_.parent_path() / std::filesystem::read_symlink(target_);
    }
    std::random_device random;
    path_ =
        target_.parent_path() / (".stones-" + std::to_string(random()) + std::to_string(random()));
    platform::remove_on_signal(path_);
  }
  StagedPath(const StagedPath&) = delete;
  StagedPath& operator=(const StagedPath&) = delete;

  ~StagedPath() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void commit() const { std::filesystem::rename(path_, target_); }

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
};

}  // namespace stones::app
