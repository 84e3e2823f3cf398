// Cuts a source into words and counts its lines, through a window of fixed size.
#ifndef SRC_FORMULA_SCANNER_H
#define SRC_FORMULA_SCANNER_H

#include "src/formula/source.h"

enum { LONGEST_WORD = 64, WINDOW_BYTES = 1 << 16 };

// Unless the input ends sooner, a word of LONGEST_WORD bytes at `at` lies whole in the window. A
// NUL follows `end`, so loops over digits and blanks need no other bound.
typedef struct Scanner {
  Source *source;
  Failure damage; // why the input ended early
  bool drained;   // nothing more will come into the window
  uint64_t line;
  const char *at, *end;
  char window[WINDOW_BYTES + 1];
} Scanner;

// Bytes between blanks, cut off past LONGEST_WORD. Valid until the scanner moves on.
typedef struct Word {
  const char *text;
  size_t length;
} Word;

void scanner_start(Scanner *scanner, Source *source);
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

// Takes the word at hand if it is digits with an optional sign, and not -0. Magnitudes stop growing
// at HUGE_NUMBER, so none wraps around.
#define HUGE_NUMBER (INT64_C(1) << 59)
static inline bool scanner_take_number(Scanner *scanner, int64_t *number) {
  const char *at = scanner->at;
  const bool negative = *at == '-';
  const char *digits = at += negative | (*at == '+');
  int64_t magnitude = 0;
  for (; is_digit(*at); at++)
    magnitude = magnitude < HUGE_NUMBER / 10 ? 10 * magnitude + (*at - '0') : HUGE_NUMBER;
  if (at == digits || at - scanner->at > LONGEST_WORD || !(is_blank(*at) || at == scanner->end) ||
      (magnitude == 0 && negative))
    return false;
  scanner->at = at;
  *number = negative ? -magnitude : magnitude;
  return true;
}

// Moves to the next word of this line. False if there is none.
bool scanner_find_word_in_line(Scanner *scanner);

#endif
