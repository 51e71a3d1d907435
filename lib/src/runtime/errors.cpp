#include "stones/errors.hpp"

#include <utility>

#include "arithmetic.hpp"

namespace stones {

std::string LimitError::Message::spell(const std::function<std::string(Pile)>& spell_pile) const {
  std::string text = pattern;
  for (const Pile pile : piles) text.replace(text.find("{}"), 2, spell_pile(pile));
  return text;
}

LimitError::LimitError(Cause cause, const std::string& message, std::optional<Pile> reach)
    : LimitError(cause, Message{message}, reach) {}

LimitError::LimitError(Cause cause, Message message, std::optional<Pile> reach)
    : Error(message.spell(
          [](Pile pile) { return pile == detail::max_u64 ? "2^64-1" : std::to_string(pile); })),
      cause_(cause),
      message_(std::move(message)),
      reach_(reach) {}

}  // namespace stones
