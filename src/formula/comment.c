#include "src/formula/comment.h"

#include <fnmatch.h>

static const struct {
  const char *pattern, *what;
} REQUESTS[] = {
    // The Model Counting Competition, since 2021
    {"c p weight *", "weights (c p weight)"},
    {"c t wmc *", "weights (c t wmc)"},
    {"c t @(pwmc|wpmc) *", "a projection and weights (c t pwmc)"},
    {"c t amc[- ]*", "weights (c t amc)"},
    // Single counters and preprocessors. Their keywords also occur in prose, so numbers must
    // follow.
    {"cr [0-9]*", "a projection (cr)"},
    {"c p optshow *", "a projection (c p optshow)"},
    {"c p complex *", "weights (c p complex)"},
    {"c weights ?([-+])?(.)[0-9]*", "weights (c weights)"},
    {"c max +([0-9]) +([0-9]) ", "a maximum over projections (c max)"},
    {"c must multiply by ", "a factor (c MUST MULTIPLY BY)"},
};

static void extend_head(Scanner *scanner, CommentHead *head, size_t words) {
  for (; head->words < words; head->words++) {
    const Word word = scanner_take_word(scanner);
    memcpy(head->text + head->length, word.text, word.length);
    head->length += word.length;
    head->text[head->length++] = ' ';
  }
  head->text[head->length] = '\0';
}

void comment_take_head(Scanner *scanner, CommentHead *head) {
  head->words = head->length = 0;
  extend_head(scanner, head, 2);
}

Showing comment_showing(Scanner *scanner, CommentHead *head) {
  if (strcasecmp(head->text, "c ind ") == 0) {
    const bool has_word = scanner_find_word_in_line(scanner);
    const char *at = scanner->at;
    return has_word && is_digit(at[*at == '-' || *at == '+']) ? SHOWING_IND : SHOWING_NOTHING;
  }
  if (strcasecmp(head->text, "c p ") == 0 || strcasecmp(head->text, "c t ") == 0)
    extend_head(scanner, head, 3);
  return strcasecmp(head->text, "c p show ") == 0  ? SHOWING_SHOW
         : strcasecmp(head->text, "c t pmc ") == 0 ? SHOWING_TYPE
                                                   : SHOWING_NOTHING;
}

const char *comment_request(Scanner *scanner, CommentHead *head) {
  const int lower = 'a' - 'A', third = head->text[2] | lower, fourth = head->text[3] | lower;
  for (size_t i = 0; i < COUNT_OF(REQUESTS); i++) {
    const char *pattern = REQUESTS[i].pattern;
    if (pattern[2] != third || (third != ' ' && pattern[3] != fourth))
      continue; // most comments are spared the matching
    extend_head(scanner, head, HEAD_WORDS);
    if (fnmatch(pattern, head->text, FNM_EXTMATCH | FNM_CASEFOLD) == 0)
      return REQUESTS[i].what;
  }
  return NULL;
}
