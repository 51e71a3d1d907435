#pragma once

#include <cstdint>
#include <utility>

#include "input/scanner.hpp"

namespace stones::app {

/// Reads the contest's exact layout: on each line plain digits, without a leading zero, and LF.
class StrictReader final : public Numbers {
 public:
  explicit StrictReader(Source bytes) : bytes_(std::move(bytes)) {}

  [[nodiscard]] std::string where() const override;

 private:
  bool read(Pile& number) override;

  Scanner bytes_;
  std::uint64_t line_ = 0;
};

}  // namespace stones::app
