#pragma once

#include <functional>

#include "choice/chooser.hpp"

// From a solver's question about a pile to the requests that engines know.
namespace stones::detail {

using Decide = std::function<Outcome(const Request&)>;

/// The answer to the context's question, for a request from GameContext::request_for(), whose pile
/// may be 0. It is undecided as soon as `decide` is.
Outcome answer_by(const GameContext& context, const Request& request, const Decide& decide);

/// The same by any engine. Throws LimitError.
Answer answer_request(Chooser& chooser, const Request& request, Meter& meter);

/// The same for a pile that the caller named, so that an error says what is within reach.
Answer answer_pile(Chooser& chooser, Position position, Meter& meter);

/// The least length above `moves` that the question allows, and that a play of the pile has.
Answer next_length_of(Chooser& chooser, Pile pile, Count moves, Meter& meter);

}  // namespace stones::detail
