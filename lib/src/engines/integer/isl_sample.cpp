#if defined(STONES_HAS_ISL)

#include "engines/integer/isl_sample.hpp"

#include <isl/ctx.h>
#include <isl/options.h>
#include <isl/point.h>
#include <isl/set.h>
#include <isl/val.h>

#include <future>
#include <memory>

namespace stones::detail {
namespace {

template <class Object, auto Free>
using Owned = std::unique_ptr<Object, std::integral_constant<decltype(Free), Free>>;

/// It takes over `set`.
Outcome sample(isl_ctx* context, isl_set* set) {
  const Owned<isl_point, isl_point_free> point(isl_set_sample_point(set));
  Answer first;
  if (isl_point_is_void(point.get()) == isl_bool_false) {
    const Owned<isl_val, isl_val_free> value(
        isl_point_get_coordinate_val(point.get(), isl_dim_set, 0));
    isl_val_get_abs_num_chunks(value.get(), sizeof(Count), &first.emplace());
  }
  // After an error, isl may hand out a result that it has not proved.
  const bool failed = !point || isl_ctx_last_error(context) != isl_error_none;
  return failed ? Outcome::undecided() : Outcome::of(first);
}

}  // namespace

/// isl calls nothing back, and a count of its operations says little about its time. So it always
/// runs on a thread, while this one turns the clock into steps and aborts it if the meter ends the
/// work.
Outcome sample_with_isl(const std::string& set, MemoryBudget& budget, Meter& meter) {
  budget.charge(tuning::bytes_for_isl);
  const OnExit refund([&] { budget.refund(tuning::bytes_for_isl); });
  Clock::time_point counted_to = Clock::now();
  const Owned<isl_ctx, isl_ctx_free> context(isl_ctx_alloc());
  if (!context) throw std::bad_alloc();
  isl_options_set_on_error(context.get(), ISL_ON_ERROR_CONTINUE);

  // Up to version 0.24 the parser prints an error if it is aborted, so it runs before the watch
  // begins.
  Owned<isl_set, isl_set_free> parsed(isl_set_read_from_str(context.get(), set.c_str()));
  std::future<Outcome> result = std::async(std::launch::async | std::launch::deferred,
                                           [&] { return sample(context.get(), parsed.release()); });
  const auto steps_passed = [&] {
    return static_cast<Steps>(steps_since(std::exchange(counted_to, Clock::now())));
  };
  try {
    while (result.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout) {
      meter.tick(steps_passed());
    }
  } catch (...) {
    isl_ctx_abort(context.get());
    throw;
  }
  // A result that is there is not thrown away for the sake of the allowance.
  const Outcome outcome = result.get();
  meter.tick(std::min(steps_passed(), subtract_to_zero(meter.steps_allowed(), 1)));
  return outcome;
}

}  // namespace stones::detail

#endif
