#pragma once

#include <string>
#include <vector>

// The interface as plain text, for those who write about it and need not compile CLI11.
namespace stones::app {

struct OptionDescription {
  std::vector<std::string> names;  ///< The long ones, with their dashes.
  std::string synopsis;
  std::string value;  ///< Empty for a flag.
  std::string help;
  std::string group;  ///< Empty if the command's help leaves it out.
};

struct CommandDescription {
  std::string name;
  std::string usage;
  std::string summary;
  std::string footer;
  std::vector<OptionDescription> options;
};

/// The program, and then each command.
std::vector<CommandDescription> describe_interface();

}  // namespace stones::app
