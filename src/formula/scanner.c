#include "src/formula/scanner.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

Scanner *scanner_open(Feed feed, bool has_spare_core) {
  Scanner *scanner = malloc(sizeof *scanner); // clearing the window would outlast a small file
  if (!scanner || !ahead_open(&scanner->input, feed, has_spare_core)) {
    free(scanner);
    return NULL;
  }
  scanner->damage = (Failure){0};
  scanner->drained = false;
  scanner->line = 1;
  scanner->at = scanner->end = scanner->window;
  scanner_refill(scanner);
  return scanner;
}

void scanner_close(Scanner *scanner) {
  ahead_close(&scanner->input);
  free(scanner);
}

void scanner_refill(Scanner *scanner) {
  size_t length = (size_t)(scanner->end - scanner->at);
  memmove(scanner->window, scanner->at, length);
  while (length <= LONGEST_WORD && !scanner->drained) {
    const size_t more = ahead_read(&scanner->input, scanner->window + length, WINDOW_BYTES - length,
                                   &scanner->damage);
    scanner->drained = more == 0;
    length += more;
  }
  memset(scanner->window + length, 0, sizeof(uint64_t));
  scanner->at = scanner->window;
  scanner->end = scanner->window + length;
}

void scanner_look_for_damage(Scanner *scanner) {
  if (scanner->drained || !scanner->input.is_compressed)
    return;
  for (size_t windows = 16 * MEBIBYTE / WINDOW_BYTES; windows && !scanner->drained; windows--) {
    scanner->at = scanner->end;
    scanner_refill(scanner);
  }
}

bool scanner_find_word_in_line(Scanner *scanner) {
  for (;; scanner->at++) {
    scanner_top_up(scanner);
    if (scanner->at == scanner->end || is_line_end(*scanner->at))
      return false;
    if (!is_blank(*scanner->at))
      return true;
  }
}

Word scanner_take_word(Scanner *scanner) {
  (void)scanner_find_word_in_line(scanner);
  Word word = {.text = scanner->at};
  for (; *scanner->at && !is_blank(*scanner->at) && word.length < LONGEST_WORD; scanner->at++)
    word.length++;
  return word;
}

bool scanner_skip_line(Scanner *scanner) {
  for (;;) {
    scanner->at += strcspn(scanner->at, "\n\r");
    if (scanner->at < scanner->end)
      return *scanner->at != '\0';
    if (scanner->drained)
      return true;
    scanner_refill(scanner);
  }
}

bool word_is(Word word, const char *text) {
  return word.length == strlen(text) && strncasecmp(word.text, text, word.length) == 0;
}
