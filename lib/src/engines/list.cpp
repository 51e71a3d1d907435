#include <array>

#include "engines/engine.hpp"

namespace stones::detail {

// NOLINTBEGIN(readability-redundant-declaration): only where the sources are compiled as one
using MakeEngine = std::unique_ptr<Engine>(Workshop&);
MakeEngine make_table, make_supplied_table, make_residues, make_canonical, make_windows,
    make_power_search, make_general_search, make_integer_program;
// NOLINTEND(readability-redundant-declaration)

std::span<const EngineEntry> all_engines() {
  using Kind = EngineEntry::Kind;
  static constexpr std::array list{
      EngineEntry{"table", Kind::table, make_table},
      EngineEntry{"supplied table", Kind::table, make_supplied_table},
      EngineEntry{"residues", Kind::table, make_residues},
      EngineEntry{"canonical", Kind::table, make_canonical},
      EngineEntry{"windows", Kind::table, make_windows},
      EngineEntry{"power search", Kind::search, make_power_search},
      EngineEntry{"general search", Kind::search, make_general_search, "power search"},
      EngineEntry{"integer program", Kind::search, make_integer_program},
  };
  return list;
}

}  // namespace stones::detail
