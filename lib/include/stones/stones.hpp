#pragma once

// The whole public API.
#include "stones/block.hpp"
#include "stones/errors.hpp"
#include "stones/game.hpp"
#include "stones/greedy.hpp"
#include "stones/limits.hpp"
#include "stones/move_set.hpp"
#include "stones/number.hpp"
#include "stones/play.hpp"
#include "stones/question.hpp"
#include "stones/solver.hpp"
#include "stones/types.hpp"
#include "stones/visitor.hpp"
