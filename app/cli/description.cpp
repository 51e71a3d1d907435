#include "cli/description.hpp"

#include "cli/help_formatter.hpp"
#include "cli/interface.hpp"

namespace stones::app {

std::vector<CommandDescription> describe_interface() {
  const Interface interface;
  std::vector<const CLI::App*> apps = interface.app.get_subcommands({});
  apps.insert(apps.begin(), &interface.app);
  std::vector<CommandDescription> descriptions;
  for (const CLI::App* const app : apps) {
    std::vector<OptionDescription> options;
    for (const CLI::Option* const option :
         app->get_options([](auto* one) { return one->nonpositional(); })) {
      const bool is_told_elsewhere =
          option->get_group() == HelpFormatter::unlisted ||
          (app != &interface.app && HelpFormatter::is_of_every_command(option->get_group()));
      options.push_back({option->get_lnames(), HelpFormatter::synopsis_of(*option),
                         option->get_items_expected_max() == 0 ? "" : option->get_type_name(),
                         option->get_description(), is_told_elsewhere ? "" : option->get_group()});
      for (std::string& name : options.back().names) name.insert(0, "--");
    }
    descriptions.push_back({app->get_name(), HelpFormatter::usage_of(*app), app->get_description(),
                            app->get_footer(), options});
  }
  return descriptions;
}

}  // namespace stones::app
