#pragma once

#include <memory>
#include <string>
#include <vector>

#include "input/encoding.hpp"
#include "output/console.hpp"

namespace stones::app {

/// The lines of a text in UTF-8, however they end, in constant memory.
///
/// A copy looks ahead: it reads on without moving the original, makes no notes, and stops after
/// most_bytes_ahead.
class LineReader {
 public:
  /// A longer line comes in pieces, which end between two numbers where they can.
  static constexpr std::size_t piece_bytes = 1 << 16;
  static constexpr std::size_t most_bytes_ahead = 4 << 20;

  LineReader(Source bytes, Note note);
  LineReader(const LineReader& other);
  LineReader(LineReader&&) = default;
  LineReader& operator=(const LineReader&) = delete;
  LineReader& operator=(LineReader&&) = delete;
  ~LineReader() = default;

  /// Goes to the next line or piece; false at the end. It never waits beyond the end of a line.
  bool next();

  /// Makes next() stay on this line once.
  void put_back() { place_.is_put_back = true; }

  /// Adds what follows to the row, which then keeps its first line's number. False at the end, or
  /// if no row is that long.
  bool extend();

  /// Goes past the other pieces of this line.
  void skip_line();

  /// Goes to where a copy is.
  void skip_to(const LineReader& copy) { place_ = copy.place_; }

  [[nodiscard]] const std::string& row() const { return place_.row; }
  [[nodiscard]] Count line() const { return place_.line; }
  [[nodiscard]] bool is_cut() const { return place_.is_cut; }
  [[nodiscard]] bool has_read_all() const { return text_->has_ended && place_.at == text_->size; }

  /// The fast path, between rows: appends the lines at hand that are a few plain digits, until
  /// there are `size`.
  void take_plain_lines(std::vector<Pile>& numbers, std::size_t size);

  /// The start of a message: "FILE, line N: ".
  [[nodiscard]] std::string where(Count line) const { return text_->source.where(line); }
  [[noreturn]] void reject(const std::string& why) const { reject(line(), why); }
  [[noreturn]] void reject(Count line, const std::string& why) const;
  void note(Count line, const std::string& what) const;

 private:
  /// What the copies share. No byte is dropped while there is one.
  struct Text {
    Source source;
    Note note;
    Charset charset{};
    std::vector<char> bytes{};
    std::size_t size = 0;
    bool has_ended = false;
  };

  struct Place {
    std::size_t at = 0;
    std::string row;
    Count line = 1;
    Count next_line = 1;
    bool is_cut = false;
    bool is_after_return = false;
    bool is_put_back = false;
  };

  /// Waits for bytes if none is at hand; false at the end.
  bool has_byte();
  bool append_line();
  bool append_bytes();

  std::shared_ptr<Text> text_;
  Place place_;
  std::optional<std::size_t> end_;  // Where a copy stops.
};

}  // namespace stones::app
