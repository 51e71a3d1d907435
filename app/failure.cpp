#include "failure.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <new>
#include <system_error>

#include "output/output.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

#if defined(STONES_HAS_GMP)
#include <gmp.h>
#endif

namespace stones::app {
namespace {

std::string_view way_out(LimitError::Cause cause) {
#if defined(__EMSCRIPTEN__)
  if (cause != LimitError::Cause::cancelled) return "; the installed program may reach further";
#endif
  if (cause == LimitError::Cause::memory) return "; raise --max-memory";
  if (cause == LimitError::Cause::time) return "; raise --time-limit, or lift it with 0";
  return cause == LimitError::Cause::cancelled ? "" : "; ask a smaller question";
}

constexpr const char* out_of_memory =
    "out of memory: the system gives less than --max-memory; lower that, or allow more";

#if defined(STONES_HAS_GMP)
Output* output_to_rescue = nullptr;
std::function<void(const Failure&)> report_for_gmp;

void* resize_for_gmp(void* block, std::size_t /*old_size*/, std::size_t size) noexcept {
  if (void* const resized = std::realloc(block, size)) return resized;
  try {
    const std::optional<std::string> kept = output_to_rescue->rescue();
    report_for_gmp(
        {Status::limit, out_of_memory + (kept ? "; the output so far is in " + *kept : "")});
  } catch (...) {
    // Even a message takes memory.
    platform::write(platform::standard_error, "stones: out of memory\n");
  }
  platform::exit_at_once(static_cast<int>(Status::limit));
}
#endif

}  // namespace

void exit_if_gmp_lacks_memory([[maybe_unused]] Output& output,
                              [[maybe_unused]] const std::function<void(const Failure&)>& report) {
#if defined(STONES_HAS_GMP)
  output_to_rescue = &output;
  report_for_gmp = report;
  mp_set_memory_functions([](std::size_t size) { return resize_for_gmp(nullptr, 0, size); },
                          resize_for_gmp, nullptr);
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
    return {Status::limit, out_of_memory};
  } catch (const std::exception& error) {
    return {Status::limit, fmt::format("cannot go on: {}", error.what())};
  }
}

}  // namespace stones::app
