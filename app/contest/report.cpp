#include "contest/report.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <array>

#include "text.hpp"

namespace stones::app {

std::string testlib_line(const Verdict& verdict) {
  constexpr std::array words{"ok", "wrong answer", "wrong output format", "FAIL"};
  return fmt::format("{} {}\n", words.at(static_cast<std::size_t>(verdict.kind)),
                     detail::escape(verdict.reason()));
}

std::string testlib_report(const Verdict& verdict, bool as_xml) {
  std::string reason = detail::escape(verdict.reason());
  if (!as_xml) return reason;
  // The header names testlib's encoding, so all that is not ASCII goes by its number.
  std::string text;
  for (auto at = reason.begin(); at != reason.end();) {
    const char32_t code = utf8::unchecked::next(at);
    text += code == '&'   ? "&amp;"
            : code == '<' ? "&lt;"
            : code == '>' ? "&gt;"
            : code == '"' ? "&quot;"
            : code < 0x80 ? std::string(1, static_cast<char>(code))
                          : fmt::format("&#{};", static_cast<std::uint32_t>(code));
  }
  constexpr std::array outcomes{"accepted", "wrong-answer", "presentation-error", "fail"};
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{}\">{}</result>\n",
      outcomes.at(static_cast<std::size_t>(verdict.kind)), text);
}

}  // namespace stones::app
