#pragma once

#include <concepts>
#include <functional>
#include <type_traits>
#include <utility>

namespace stones {

namespace detail {
struct VisitEnded {};  // It unwinds as far as the function that was given the visitor.
}  // namespace detail

/// Any function of these values. It runs on the calling thread, and gets the values in order. If it
/// returns false or throws, the call that it was given to ends there.
template <class... Values>
struct Visitor : std::function<void(Values...)> {
  template <std::invocable<Values...> Visit>
  Visitor(Visit visit)
      : std::function<void(Values...)>([visit = std::move(visit)](Values... values) mutable {
          if constexpr (std::is_same_v<std::invoke_result_t<Visit&, Values...>, bool>) {
            if (!visit(values...)) throw detail::VisitEnded{};
          } else {
            visit(values...);
          }
        }) {}
};

}  // namespace stones
