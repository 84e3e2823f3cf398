// Words that wait to become proof steps. They are taken in order and given back in any, and a page
// is reused once all of its words are back. So what was made together stays together in memory.
#ifndef SRC_PROOF_BACKLOG_H
#define SRC_PROOF_BACKLOG_H

#include "base/sizes.h"

enum { BACKLOG_PAGE_WORDS = 1 << 16, BACKLOG_PAGES = 1 << 16 };

// Starts as all zeros. An address is a page's number and a word within it.
typedef struct Backlog {
  uint32_t *pages[BACKLOG_PAGES];
  uint32_t unreturned[BACKLOG_PAGES]; // words, counting those that are yet to be taken
  uint32_t vacant[BACKLOG_PAGES];
  uint32_t page_count, vacant_count;
  uint32_t next, left; // in the page that is being taken from
} Backlog;

// Gives up the rest of the present page for a whole one. False without memory.
bool backlog_turn_page(Backlog *backlog);

void backlog_free(Backlog *backlog);

// Makes sure that `count` words can be taken. False without memory.
static inline bool backlog_reserve(Backlog *backlog, uint32_t count) {
  return backlog->left > count || backlog_turn_page(backlog);
}

static inline uint32_t backlog_take(Backlog *backlog, uint32_t count) {
  assert(count < backlog->left);
  backlog->left -= count;
  return (backlog->next += count) - count;
}

static inline uint32_t *backlog_at(const Backlog *backlog, uint32_t address) {
  return backlog->pages[address / BACKLOG_PAGE_WORDS] + address % BACKLOG_PAGE_WORDS;
}

static inline void backlog_give(Backlog *backlog, uint32_t address, uint32_t count) {
  const uint32_t page = address / BACKLOG_PAGE_WORDS;
  backlog->unreturned[page] -= count;
  if (count && !backlog->unreturned[page])
    backlog->vacant[backlog->vacant_count++] = page;
}

#endif
