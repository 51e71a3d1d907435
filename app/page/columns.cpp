#include "input/input_file.hpp"
#include "input/table_form.hpp"
#include "platform/platform.hpp"
#include "text.hpp"

/// Prints the headers of the table on standard input, one on each line, for the page to offer.
extern "C" void print_columns() {
  using namespace stones::app;
  const InputFile file("-");
  for (const std::string& name : column_names(file.source())) {
    // A name that no line can hold keeps its place as an empty one.
    platform::write(platform::standard_output,
                    (stones::detail::escape(name) == name ? name : "") + '\n');
  }
}
