// Lines, words and numbers of the text formats, however they were saved.

#ifndef KINEMA_SERVER_FORMATS_WORDS_H_
#define KINEMA_SERVER_FORMATS_WORDS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace kinema::formats {

// The lines of a text in UTF-8, UTF-16 or a single-byte encoding, ended by LF,
// CRLF or CR. They come out as UTF-8.
class Lines {
 public:
  Lines(std::string_view file_name, std::string_view bytes);
  Lines(const Lines&) = delete;
  Lines& operator=(const Lines&) = delete;

  // The next line that is neither blank nor a `#` comment, trimmed, or an empty
  // one at the end.
  std::string_view Next();
  // Likewise, with the lines that a final backslash joins to it. It is valid
  // until the next call.
  std::string_view NextJoined();

  // Whether nothing but white space is left.
  bool AtEnd() const;
  // `file:line` of the line last given.
  std::string Where() const { return Where(number_); }
  std::string Where(size_t line) const;
  size_t number() const { return number_; }

 private:
  std::string_view TakeLine();
  bool GoesOn(std::string_view line) const;

  std::string_view file_name_;
  std::string converted_;
  std::string joined_;
  std::string_view rest_;
  size_t lines_taken_ = 0;
  size_t number_ = 1;
};

std::string_view Trimmed(std::string_view text);

// Takes the first word off `text`, with the white space round it.
std::string_view TakeWord(std::string_view& text);

// Without any double quotes round it.
std::string_view Unquoted(std::string_view text);

// These two ignore the case of letters.
bool IsWord(std::string_view text, std::string_view word);
bool HasSuffix(std::string_view text, std::string_view suffix);

// Empty unless all of `word` is a number that is finite as a float. A decimal
// comma is taken for a point, and a typeset minus sign for a hyphen.
std::optional<double> ParseNumber(std::string_view word);

// Takes a word off `text` if it is such a number.
std::optional<float> TakeNumber(std::string_view& text);

// Text that is not UTF-8 is taken for Latin-1.
std::string AsUtf8(std::string_view text);

// Going by the byte order mark.
bool IsUtf16(std::string_view bytes);

// The whole of a text that Lines could read, as UTF-8 with LF line ends.
std::string AsPlainText(std::string_view bytes);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_WORDS_H_
