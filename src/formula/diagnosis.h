// Tells the user what a file holds in the place where it stops being DIMACS.
#ifndef SRC_FORMULA_DIAGNOSIS_H
#define SRC_FORMULA_DIAGNOSIS_H

#include "src/formula/scanner.h"

// A word in quotes, shortened, with every unprintable byte spelled out.
typedef struct Quoted {
  char text[112];
} Quoted;
Quoted quote(Word word);

// These record a cause and return false. `begun` says that a header or a literal has been read.
bool diagnose_word(Scanner *scanner, bool begun, Failure *cause);
bool diagnose_format(Word format, Failure *cause);

// Steps over a UTF-8 byte order mark, and refuses input that is empty or starts as UTF-16 does.
bool accept_encoding(Scanner *scanner, Failure *cause);

#endif
