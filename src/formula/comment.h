// The first words of a comment, which may ask a model counter for more than the plain count.
#ifndef SRC_FORMULA_COMMENT_H
#define SRC_FORMULA_COMMENT_H

#include "src/formula/scanner.h"

enum { HEAD_WORDS = 4 };

typedef struct CommentHead {
  char text[HEAD_WORDS * (LONGEST_WORD + 1) + 1]; // each word is followed by one space
  size_t words, length;
} CommentHead;

// Takes two words, such as "c p ".
void comment_take_head(Scanner *scanner, CommentHead *head);

// `c p show` and `c ind` name the variables of a projection, and `c t pmc` announces one.
typedef enum Showing { SHOWING_SHOW, SHOWING_IND, SHOWING_TYPE, SHOWING_NOTHING } Showing;

// Takes the words before any variables.
Showing comment_showing(Scanner *scanner, CommentHead *head);

// What else the comment asks for, as static text, or NULL. It may take more words of the line.
const char *comment_request(Scanner *scanner, CommentHead *head);

#endif
