#include <array>

#include "engines/engine.hpp"

namespace stones::detail {

using MakeEngine = std::unique_ptr<Engine>(Workshop&);
MakeEngine make_table, make_windows, make_power_search, make_coin_search;

std::span<const EngineEntry> all_engines() {
  using Kind = EngineEntry::Kind;
  static constexpr std::array list{
      EngineEntry{"table", Kind::table, make_table},
      EngineEntry{"windows", Kind::table, make_windows},
      EngineEntry{"power search", Kind::search, make_power_search},
      EngineEntry{"coin search", Kind::search, make_coin_search},
  };
  return list;
}

}  // namespace stones::detail
