#include "failure.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <new>
#include <system_error>

#include "stones/errors.hpp"
#include "text.hpp"

#if defined(STONES_HAS_GMP)
#include <gmp.h>
#endif

namespace stones::app {
namespace {

std::string_view way_out(LimitError::Cause cause) {
  if (cause == LimitError::Cause::memory) return "; raise --max-memory";
  if (cause == LimitError::Cause::time) return "; raise --time-limit, or lift it with 0";
  return cause == LimitError::Cause::cancelled ? "" : "; ask a smaller question";
}

}  // namespace

void make_gmp_throw_when_out_of_memory() {
#if defined(STONES_HAS_GMP)
  // The numbers that isl was working on are lost, and never touched again.
  static constexpr auto resize = [](void* block, std::size_t /*old_size*/, std::size_t size) {
    void* const resized = std::realloc(block, size);
    if (resized == nullptr) throw std::bad_alloc();
    return resized;
  };
  mp_set_memory_functions([](std::size_t size) { return resize(nullptr, 0, size); }, resize,
                          nullptr);
#endif
}

Failure Failure::of_file(std::string_view action, std::string_view name, int error_number) {
  return {Status::file, fmt::format("cannot {} {}: {}", action, detail::escape(name),
                                    std::generic_category().message(error_number))};
}

Failure Failure::current(const Amounts& amounts) {
  try {
    throw;
  } catch (const Failure& failure) {
    return failure;
  } catch (const InputError& error) {
    return {Status::bad_input, error.what()};
  } catch (const LimitError& error) {
    const auto spell = [&](Pile pile) { return amounts.spell(pile); };
    const std::string cause = amounts.places > 0 ? error.message().spell(spell) : error.what();
    return {Status::limit, fmt::format("{}{}", cause, way_out(error.cause()))};
  } catch (const std::bad_alloc&) {
    return {Status::limit,
            "out of memory: the system gives less than --max-memory; lower that, or allow more"};
  } catch (const std::exception& error) {
    return {Status::limit, fmt::format("cannot go on: {}", error.what())};
  }
}

}  // namespace stones::app
