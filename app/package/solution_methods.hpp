#pragma once

#include <optional>
#include <string>
#include <vector>

#include "package/problem.hpp"

// What the choices of an accepted solution share.
namespace stones::app {

// A judge allows 128 KiB of source, and this many steps take about a second and a half.
inline constexpr std::size_t most_list_bytes = 100'000;
inline constexpr double most_work = 4e8;
inline constexpr double most_cells = 3e7;

/// The takes as C++, and what a textbook solution's cost depends on.
struct TakeLists {
  std::string source;
  double takes = 0;
  double pieces = 0;   ///< With each supply split into powers of two.
  double copies = 0;   ///< With a take counted as often as its supply, if it has one.
  double stocks = 1;   ///< The ways in which the supplies may have been used.
  double stocked = 0;  ///< The total of all takes that have a supply.
  std::vector<Pile> largest_endless{};  ///< Each player's largest take without one, or 0.
};

/// A part of a template, and the fields that only it needs.
struct Method {
  std::string name;
  Fields fields{};
  double work = 0;
  std::string source = "solution.cpp";
};

inline std::optional<Method> if_quick(Method method, double work) {
  method.work = work;
  return work <= most_work ? std::optional(std::move(method)) : std::nullopt;
}

/// For any question, by a table of the piles up to `last`. `limits` are for solving other
/// questions.
std::optional<Method> choose_general_method(const Problem& problem, const TakeLists& lists,
                                            Pile last, const Limits& limits);

}  // namespace stones::app
