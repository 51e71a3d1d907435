#pragma once

#include <string>

#include "contest/checker.hpp"

// A verdict as a checker built with testlib gives it.
namespace stones::app {

/// For standard error, with its newline.
std::string testlib_line(const Verdict& verdict);

/// The contents of the report file: the bare reason, or with `as_xml` what -appes asks for.
std::string testlib_report(const Verdict& verdict, bool as_xml);

}  // namespace stones::app
