#include "src/formula/diagnosis.h"

#include <stdio.h>
#include <string.h>

static bool is_ascii(char c) { return (unsigned char)c < 0x80; }
static bool is_printable(char c) { return is_ascii(c) && c >= ' ' && c != 0x7f; }

Quoted quote(Word word) {
  enum { SHOWN = 24 };
  Quoted quoted = {"'"};
  static_assert(sizeof quoted.text >= 4 * (size_t)SHOWN + sizeof "'...'", "room for escapes");
  size_t length = 1;
  for (size_t i = 0; i < min_size(word.length, SHOWN); i++)
    length += (size_t)snprintf(quoted.text + length, sizeof quoted.text - length,
                               is_printable(word.text[i]) ? "%c" : "\\x%02x",
                               (unsigned char)word.text[i]);
  (void)snprintf(quoted.text + length, sizeof quoted.text - length, "%s'",
                 word.length > SHOWN ? "..." : "");
  return quoted;
}

static bool holds_non_ascii(Word word) {
  for (size_t i = 0; i < word.length; i++)
    if (!is_ascii(word.text[i]))
      return true;
  return false;
}

static bool window_holds_binary(const Scanner *scanner) {
  for (const char *at = scanner->at; at < scanner->end; at++)
    if ((unsigned char)*at < '\t')
      return true;
  return false;
}

// The cause, if the word opens a line of one of DIMACS's relatives; else NULL.
static const char *other_dialect(Word word, bool begun) {
  if (word_is(word, "h"))
    return "WCNF (MaxSAT) is not supported: an 'h' line marks a hard clause";
  if (word_is(word, "a") && !begun)
    return "a cube without the 'p inccnf' header and the clauses of iCNF";
  if (word_is(word, "a") || word_is(word, "e"))
    return "QDIMACS quantifiers are not supported, and cubes need the header 'p inccnf'";
  if (word_is(word, "w"))
    return "weights are not supported: a 'w' line gives one, as for Cachet";
  if (word_is(word, "vp"))
    return "a 'vp' line is not supported: write its projection as 'c p show'";
  if (word.length && word.text[0] == 'x' &&
      (word.length == 1 || word.text[1] == '-' || is_digit(word.text[1])))
    return "XOR constraints are not supported";
  return NULL;
}

// The kind of packed data that the source has passed through as it is, or NULL.
static const char *other_packing(const Scanner *scanner) {
  static const struct {
    const char *magic, *name;
  } KINDS[] = {{"PK\3\4", "zip"},    {"7z\xbc\xaf", "7z"},     {"LZIP", "lzip"},
               {"\4\"M\x18", "lz4"}, {"\x1f\x9d", "compress"}, {"\x89LZO", "lzop"}};
  for (size_t i = 0; i < COUNT_OF(KINDS); i++)
    if (strncmp(scanner->at, KINDS[i].magic, strlen(KINDS[i].magic)) == 0)
      return KINDS[i].name;
  const bool lzma =
      HAVE_LIBARCHIVE && scanner->end - scanner->at > 1 && strcmp(scanner->at, "]") == 0;
  return lzma ? "lzma with an unusual dictionary size" : NULL;
}

bool diagnose_word(Scanner *scanner, bool begun, Failure *cause) {
  const char *packing = begun ? NULL : other_packing(scanner);
  if (packing)
    return fail(cause, "packed by %s, which is not supported; unpack it first", packing);
  if (!begun && window_holds_binary(scanner))
    return fail(cause, "not DIMACS: %s", SOURCE_NOT_TEXT);
  const Word word = scanner_take_word(scanner);
  if (scanner->at < scanner->end && *scanner->at == '\0')
    return fail(cause, "a NUL byte: the file is damaged or was not written to its end");
  const char *dialect = other_dialect(word, begun);
  if (dialect)
    return fail(cause, "%s", dialect);
  const Quoted quoted = quote(word);
  if (!begun)
    return fail(cause, "not DIMACS: found %s in place of the 'p cnf' header", quoted.text);
  if (holds_non_ascii(word))
    return fail(cause, "a non-ASCII character in %s", quoted.text);
  if (word_is(word, "-") || word_is(word, "+"))
    return fail(cause, "a stray %s with no digits", quoted.text);
  if (word_is(word, "-0"))
    return fail(cause, "'-0' is neither a literal nor a closing 0; variables count from 1");
  if (memchr(word.text, ',', word.length))
    return fail(cause, "a comma in %s; literals are separated by blanks", quoted.text);
  return fail(cause, "bad token %s, expected a literal", quoted.text);
}

bool diagnose_format(Word format, Failure *cause) {
  if (word_is(format, "wcnf"))
    return fail(cause, "WCNF (MaxSAT) is not supported");
  if (word_is(format, "pcnf") || word_is(format, "wpcnf") || word_is(format, "pwcnf"))
    return fail(cause, "projections and weights are not supported: the format is %s",
                quote(format).text);
  if (format.length == 0)
    return fail(cause, "the header names no format, expected 'p cnf VARIABLES CLAUSES'");
  return fail(cause, "the format %s is not supported, only 'p cnf' and 'p inccnf' are",
              quote(format).text);
}

bool accept_encoding(Scanner *scanner, Failure *cause) {
  if (strncmp(scanner->at, "\xef\xbb\xbf", 3) == 0)
    scanner->at += 3;
  const char *at = scanner->at;
  if (at == scanner->end)
    return fail(cause, "empty input");
  const bool marked = strncmp(at, "\xff\xfe", 2) == 0 || strncmp(at, "\xfe\xff", 2) == 0;
  const bool alternating =
      scanner->end - at >= 4 && !at[0] != !at[1] && !at[0] == !at[2] && !at[1] == !at[3];
  if (marked || (alternating && !other_packing(scanner)))
    return fail(cause, "the text is UTF-16 or UTF-32; save it as UTF-8 or ASCII");
  return true;
}
