#if defined(STONES_HAS_ISL)

#include "engines/integer/isl_sample.hpp"

#include <isl/aff.h>
#include <isl/ctx.h>
#include <isl/ilp.h>
#include <isl/local_space.h>
#include <isl/options.h>
#include <isl/point.h>
#include <isl/set.h>
#include <isl/val.h>

#include <climits>
#include <cstdlib>
#include <future>
#include <memory>

#include "text.hpp"

namespace stones::detail {
namespace {

template <class Object, auto Free>
using Owned = std::unique_ptr<Object, std::integral_constant<decltype(Free), Free>>;

Signed value_of(isl_val* number) {
  if (isl_val_n_abs_num_chunks(number, sizeof(Wide)) > 1) return isl_val_sgn(number) * boundless;
  Wide size = 0;
  isl_val_get_abs_num_chunks(number, sizeof size, &size);
  return isl_val_sgn(number) * static_cast<Signed>(std::min<Wide>(size, boundless));
}

/// It takes over `set`.
IslResult first_coordinate(IslTask task, isl_ctx* context, isl_set* set) {
  Owned<isl_val, isl_val_free> value;
  bool is_empty = false;
  if (task == IslTask::any) {
    const Owned<isl_point, isl_point_free> point(isl_set_sample_point(set));
    is_empty = isl_point_is_void(point.get()) == isl_bool_true;
    if (!is_empty) value.reset(isl_point_get_coordinate_val(point.get(), isl_dim_set, 0));
  } else {
    const Owned<isl_set, isl_set_free> owned(set);
    const Owned<isl_aff, isl_aff_free> first(
        isl_aff_var_on_domain(isl_local_space_from_space(isl_set_get_space(set)), isl_dim_set, 0));
    value.reset(isl_set_min_val(set, first.get()));
    is_empty = isl_val_is_nan(value.get()) == isl_bool_true;
  }
  // After an error, isl may hand out a result that it has not proved.
  if (isl_ctx_last_error(context) != isl_error_none) return {.has_failed = true};
  if (is_empty) return {};
  if (isl_val_is_int(value.get()) != isl_bool_true) return {.has_failed = true};
  return {.value = value_of(value.get())};
}

/// At least the operations that the context has made, and at most an eighth more. isl does not tell
/// the count, but an allocation is one, and fails if the count has reached the quota.
Steps operations_of(isl_ctx* context) {
  for (Steps quota = 64;; quota += quota / 8) {
    isl_ctx_set_max_operations(context, quota);
    if (void* const block = isl_malloc_or_die(context, 1)) {
      std::free(block);
      return quota;
    }
  }
}

}  // namespace

std::string term(Signed factor, const std::string& variable) {
  return (factor < 0 ? " - " : " + ") + digits_of(size_of(factor)) + variable;
}

std::string IntegerSet::declare(Count most) {
  std::string name = "x" + std::to_string(names_.size());
  names_.append(",").append(name);
  require(name + " >= 0" + (most == max_u64 ? "" : " and " + name + " <= " + std::to_string(most)));
  return name;
}

/// isl calls nothing back, and one of its operations may take very long. So it runs on a thread,
/// while this one watches the limits, and aborts it if they end the work.
///
/// isl's manual gives a context to one thread, but lets it move as a whole. It moves to the worker
/// at the start, and comes back when `result` is read or destroyed, which both wait for the end.
IslResult IntegerSet::ask(IslTask task, const std::string& sum, MemoryBudget& budget,
                          Meter& meter) const {
  const std::string set = "{ [y" + names_ + "] : y = " + sum + rules_ + " }";
  // What isl is assumed to hold, since it cannot be counted. The largest programs reach 3 MB.
  constexpr std::uint64_t bytes_for_isl = 1 << 19;
  budget.charge(bytes_for_isl);
  const OnExit refund([&] { budget.refund(bytes_for_isl); });
  const Owned<isl_ctx, isl_ctx_free> context(isl_ctx_alloc());
  if (!context) throw std::bad_alloc();
  isl_options_set_on_error(context.get(), ISL_ON_ERROR_CONTINUE);

  // Up to version 0.24 the parser prints an error if it is stopped, so it runs before any watch.
  Owned<isl_set, isl_set_free> parsed(isl_set_read_from_str(context.get(), set.c_str()));
  // By measurement. An operation works on a table whose sides both grow with the variables.
  const auto variables = static_cast<Steps>(std::max(isl_set_dim(parsed.get(), isl_dim_set), 0));
  const Steps steps_per_operation = 200 + 10 * variables * variables;
  const Steps steps_to_start = 20'000 * variables;
  const Steps allowed = meter.steps_allowed();
  isl_ctx_reset_operations(context.get());
  isl_ctx_set_max_operations(context.get(),
                             std::min<Steps>(allowed / steps_per_operation + 1, ULONG_MAX));
  std::future<IslResult> result = std::async(std::launch::async | std::launch::deferred, [&] {
    return first_coordinate(task, context.get(), parsed.release());
  });
  try {
    while (result.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout) {
      meter.check_limits();
    }
  } catch (...) {
    // The one call while the worker has the context. In isl_ctx.c it only stores 1 in the int
    // `abort`, which the work never writes, and reads anew before each allocation and pivot. The
    // int is not atomic, but a read that misses the store only lets one more operation run.
    isl_ctx_abort(context.get());
    throw;
  }
  const IslResult found = result.get();
  const Steps steps = steps_to_start + operations_of(context.get()) * steps_per_operation;
  // A result that is there is not thrown away for the sake of the allowance.
  meter.tick(found.has_failed ? steps : std::min(steps, subtract_to_zero(allowed, 1)));
  return found;
}

}  // namespace stones::detail

#endif
