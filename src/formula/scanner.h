// Cuts a source into words and counts its lines, through a window of fixed size.
#ifndef SRC_FORMULA_SCANNER_H
#define SRC_FORMULA_SCANNER_H

#include "src/formula/ahead.h"

#include <endian.h>
#include <string.h>

enum { LONGEST_WORD = 64, WINDOW_BYTES = 1 << 16 };

// Unless the input ends sooner, a word of LONGEST_WORD bytes at `at` lies whole in the window. A
// NUL follows `end`, so loops over digits and blanks need no other bound.
typedef struct Scanner {
  Ahead input;
  Failure damage; // why the input ended early
  bool drained;   // nothing more will come into the window
  uint64_t line;
  const char *at, *end;
  char window[WINDOW_BYTES + sizeof(uint64_t)]; // with room to load eight bytes at `end`
} Scanner;

// Bytes between blanks, cut off past LONGEST_WORD. Valid until the scanner moves on.
typedef struct Word {
  const char *text;
  size_t length;
} Word;

// NULL without memory. The feed's descriptor is left open.
Scanner *scanner_open(Feed feed, bool has_spare_core);
void scanner_close(Scanner *scanner);

void scanner_refill(Scanner *scanner);

// Reads on for a while, to see whether nonsense in compressed input is due to damage.
void scanner_look_for_damage(Scanner *scanner);

// Takes the next word of this line; it is empty at the line's end.
Word scanner_take_word(Scanner *scanner);

// Moves to the end of the line. False if a NUL byte comes first.
bool scanner_skip_line(Scanner *scanner);

// Compares with a word in lower case, ignoring case.
bool word_is(Word word, const char *text);

static inline bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

static inline void scanner_top_up(Scanner *scanner) {
  if (scanner->end - scanner->at <= LONGEST_WORD && !scanner->drained)
    scanner_refill(scanner);
}

// Moves to the next word, over line ends too. False at the end of the input.
static inline bool scanner_find_word(Scanner *scanner) {
  for (;; scanner->at++) {
    scanner_top_up(scanner);
    const char *at = scanner->at;
    if (!is_blank(*at))
      return at < scanner->end;
    scanner->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
  }
}

// Moves past a sign or a digit and up to six more digits, and gives their value. It works on all of
// them at once, since the processor would mispredict the end of a loop for most literals.
static inline int64_t take_leading_digits(const char **at, bool has_sign) {
  const uint64_t ones = UINT64_C(0x0101010101010101);
  uint64_t bytes = 0;
  memcpy(&bytes, *at, sizeof bytes);
  bytes = le64toh(bytes) ^ '0' * ones; // a digit is now its value, and anything else 10 or more
  const uint64_t others = ((bytes + (0x80 - 10) * ones) | bytes) & (0x80 * ones << 8);
  const unsigned count = (unsigned)__builtin_ctzll(others | UINT64_C(1) << 63) / 8;
  *at += count;
  bytes &= ~(UINT64_C(0xff) * has_sign);
  bytes <<= 64 - 8 * count; // zeros in front, to make eight digits
  bytes = (bytes * 10 + (bytes >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
  bytes = (bytes * 100 + (bytes >> 16)) & UINT64_C(0x0000ffff0000ffff);
  return (uint32_t)(bytes * 10000 + (bytes >> 32));
}

// Takes the word at hand if it is digits with an optional sign, and not -0. Magnitudes stop growing
// at HUGE_NUMBER, so none wraps around.
#define HUGE_NUMBER (INT64_C(1) << 59)
static inline bool scanner_take_number(Scanner *scanner, int64_t *number) {
  const char *at = scanner->at;
  const bool negative = *at == '-', has_sign = negative | (*at == '+');
  if (!is_digit(at[has_sign]))
    return false;
  int64_t magnitude = take_leading_digits(&at, has_sign);
  for (; is_digit(*at); at++)
    magnitude = magnitude < HUGE_NUMBER / 10 ? 10 * magnitude + (*at - '0') : HUGE_NUMBER;
  if (at - scanner->at > LONGEST_WORD || !(is_blank(*at) || at == scanner->end) ||
      magnitude < negative)
    return false;
  scanner->at = at;
  *number = negative ? -magnitude : magnitude;
  return true;
}

// Moves to the next word of this line. False if there is none.
bool scanner_find_word_in_line(Scanner *scanner);

#endif
