#include "src/proof/backlog.h"

#include <stdlib.h>

static bool add_page(Backlog *backlog) {
  uint32_t *words =
      backlog->page_count < BACKLOG_PAGES ? malloc(BACKLOG_PAGE_WORDS * sizeof *words) : NULL;
  if (!words)
    return false;
  backlog->pages[backlog->page_count] = words;
  backlog->vacant[backlog->vacant_count++] = backlog->page_count++;
  return true;
}

bool backlog_turn_page(Backlog *backlog) {
  backlog_give(backlog, backlog->next, backlog->left);
  backlog->left = 0;
  if (!backlog->vacant_count && !add_page(backlog))
    return false;
  const uint32_t page = backlog->vacant[--backlog->vacant_count];
  backlog->next = page * BACKLOG_PAGE_WORDS;
  backlog->left = backlog->unreturned[page] = BACKLOG_PAGE_WORDS;
  return true;
}

void backlog_free(Backlog *backlog) {
  while (backlog->page_count)
    free(backlog->pages[--backlog->page_count]);
}
