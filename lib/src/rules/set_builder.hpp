#pragma once

#include <map>
#include <tuple>

#include "rules/part_terms.hpp"

namespace stones::detail {

/// The decimal places of takes, or of costs. They are known only once all have been seen.
struct Places {
  void note(Decimal number);
  [[nodiscard]] unsigned settled() const { return has_fraction ? most : 0; }

  unsigned most = 0;
  bool has_fraction = false;
};

/// Collects a set's terms as they are written, and scales their decimals at the end.
class SetBuilder {
 public:
  /// What may follow a term or a list.
  struct Tags {
    Count supply;
    std::optional<Decimal> cost{};
  };

  explicit SetBuilder(MoveSet::Notation notation);

  void add_listed(MoveSet::Listed part);
  void add_range(Amount low, Amount high, Tags tags);

  /// Throws Formula::Fault if it has no member.
  void add_family(const SharedFamily& family, Tags tags);

  /// Unless `decimals` is 0, it must have only listed amounts. Throws InputError.
  MoveSet finish(unsigned decimals) &&;

  Places take_places;

 private:
  /// An amount with no sign, cost or label. These may come by the million, so they are kept small.
  struct Plain {
    Decimal take;
    Count supply;
  };

  struct Group {
    Terms terms;
    std::optional<Decimal> cost;
    Count zeros = 0;
  };

  /// Terms with a supply of 0 are never taken, but may be given back. So they are kept, by
  /// themselves and with no limit.
  Group& group_for(bool is_negative, Tags tags);

  void merge_plain();
  static MoveSet set_of(PartTerms parts, MoveSet::Traits traits);
  void hold(std::uint64_t bytes) const;

  MoveSet::Notation notation_;
  Signed least_;  // The bounds on the takes, in units of 10^-18.
  Signed most_;
  Places cost_places_;
  std::vector<Plain> plain_;
  std::size_t merged_ = 0;  // How many of those were left by the last merge.
  bool has_repeats_ = false;
  std::vector<MoveSet::Listed> rows_;
  std::map<std::tuple<bool, bool, std::optional<Signed>>, Group>
      groups_;  // By lack, sign and cost.
};

}  // namespace stones::detail
