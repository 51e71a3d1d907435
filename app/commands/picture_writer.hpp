#pragma once

#include "context.hpp"

// The commands' values as pictures. Each writes one whole SVG file once the work is done.
namespace stones::app {

void draw_table(Context& context, PileRange range, const std::optional<Only>& only);
void draw_census(Context& context, PileRange range);

}  // namespace stones::app
