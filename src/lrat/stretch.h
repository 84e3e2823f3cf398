// A stretch of a window's lemmas, which one thread spells.
//
// It may be a part of its own: one that starts from the formula which the part before has left, and
// leaves all that later parts need. The ids of a part are by that formula.
#ifndef SRC_LRAT_STRETCH_H
#define SRC_LRAT_STRETCH_H

#include "src/lrat/order.h"
#include "src/lrat/steps.h"

// What the stretches of a window have in common.
typedef struct Passage {
  const Window *window;
  Order order;
  const uint64_t *old_ids; // by place
  uint64_t last_id;        // before the window
  uint64_t inputs;         // ids up to this one are never deleted
  bool binary, in_parts;
} Passage;

typedef struct LemmaStretch {
  uint32_t first, end; // places
  Steps steps;
  Steps formula; // DIMACS; empty unless it is a part, and not that with the empty clause
} LemmaStretch;

// A stretch may be used again, and keeps its memory. A shortage shows in its steps.
void stretch_spell(LemmaStretch *stretch, const Passage *passage);
void stretch_free(LemmaStretch *stretch);

#endif
