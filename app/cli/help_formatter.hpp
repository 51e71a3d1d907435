#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <initializer_list>
#include <string>
#include <utility>

namespace stones::app {

/// The last part of a footer, from pairs of arguments and what they are for.
inline std::string examples(std::initializer_list<std::pair<const char*, const char*>> lines) {
  std::string text = "Examples:";
  for (const auto& [arguments, purpose] : lines) {
    text += fmt::format("\n  stones {:<40} # {}", arguments, purpose);
  }
  return text;
}

/// CLI11's help, without the bookkeeping of which option excludes or needs which.
class HelpFormatter final : public CLI::Formatter {
 public:
  /// The help leaves out this group. CLI11's own way, an empty group, takes an option's name out of
  /// the error messages too.
  static constexpr const char* unlisted = "unlisted";

  /// A group that the help leaves to its footer, and that the man page lists.
  static constexpr const char* in_footer = "Question, as for judge";

  /// Every command has these two groups. Its help lists them last, and the program's leaves them
  /// out.
  static constexpr const char* files = "Files and amounts";
  static constexpr const char* limits = "Limits and output";
  static bool is_of_every_command(const std::string& group) {
    return group == files || group == limits;
  }

  HelpFormatter() { column_width(23); }

  /// Such as "stones path [OPTION]... N".
  static std::string usage_of(const CLI::App& app) {
    if (app.get_parent() == nullptr) return "stones COMMAND [OPTION]...";
    std::string usage = "stones " + app.get_name() + " [OPTION]...";
    for (const CLI::Option* const operand :
         app.get_options([](auto* option) { return option->get_positional(); })) {
      const std::string name = operand->get_single_name();
      usage += " " + (operand->get_required() ? name : "[" + name + "]") +
               (operand->get_allow_extra_args() ? "..." : "");
    }
    return usage;
  }

  /// Such as "-o, --output FILE".
  static std::string synopsis_of(const CLI::Option& option) {
    std::string names;
    for (const std::string& name : option.get_snames()) names += "-" + name + ", ";
    for (const std::string& name : option.get_lnames()) names += "--" + name + ", ";
    names.resize(names.size() - 2);
    return option.get_items_expected_max() == 0 ? names : names + " " + option.get_type_name();
  }

  std::string make_usage(const CLI::App* app, std::string /*name*/) const override {
    return "Usage: " + usage_of(*app) + "\n";
  }

  /// CLI11's own way reflows the footer from version 2.5 on, which ruins the examples.
  std::string make_help(const CLI::App* app, std::string name,
                        CLI::AppFormatMode mode) const override {
    std::string help = make_description(app) + make_usage(app, name) + make_subcommands(app, mode);
    std::string last_groups;
    for (const std::string& group : app->get_groups()) {
      const std::vector<const CLI::Option*> options =
          app->get_options([&](const CLI::Option* option) {
            return option->get_group() == group && option->nonpositional();
          });
      if (group == unlisted || group == in_footer || options.empty()) continue;
      (is_of_every_command(group) ? last_groups : help) += make_group(group, false, options);
    }
    help += (app->get_parent() == nullptr ? "" : last_groups) + make_footer(app);
    for (std::size_t at = 0; (at = help.find("\n\n\n")) != std::string::npos;) help.erase(at, 1);
    return help;
  }

  std::string make_option(const CLI::Option* option, bool /*is_positional*/) const override {
    return fmt::format("  {:<20} {}\n", synopsis_of(*option), option->get_description());
  }

  std::string make_subcommand(const CLI::App* command) const override {
    return fmt::format("  {:<7} {}\n", command->get_name(), command->get_description());
  }

  std::string make_footer(const CLI::App* app) const override {
    return fmt::format(
        "\n{}\n\n{}\n", app->get_footer(),
        app->get_parent() == nullptr
            ? "See 'stones help COMMAND' for its options, and those for files and limits."
            : "See 'stones --help' for the rules, such as --moves and --supply.");
  }
};

}  // namespace stones::app
