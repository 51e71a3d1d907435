#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "output/staged_path.hpp"

namespace stones::app {

/// A new or empty folder, whose files appear on commit() or not at all. Throws Failure.
class PackageFolder {
 public:
  explicit PackageFolder(std::string name);

  void add_folder(const std::filesystem::path& within);
  void add_file(const std::string& within, std::string_view text);
  void commit();

  [[nodiscard]] const std::filesystem::path& path() const { return folder_; }

 private:
  void require_free();

  std::string name_;
  std::filesystem::path folder_;
  bool exists_ = false;
  std::optional<StagedPath> staged_;
};

}  // namespace stones::app
