#include "src/lrat/stretch.h"

#include <inttypes.h>
#include <stdlib.h>

// The ids run on from the place `own`, and those before are listed.
typedef struct Numbering {
  const uint64_t *ids;
  uint32_t own;
  uint64_t own_id;
} Numbering;

static inline uint64_t id_at(Numbering numbering, uint32_t place) {
  return place < numbering.own ? numbering.ids[place] : numbering.own_id + (place - numbering.own);
}

static bool crosses(const Order *order, uint32_t place, uint32_t cut) {
  return order->last_uses[place] >= cut;
}

static void add_clause(Steps *steps, const Window *window, uint32_t clause) {
  const uint32_t *const end = citations_in(window, clause);
  for (const uint32_t *literal = literals_of(window, clause); literal < end; literal++)
    steps_add(steps, window->outer[*literal]);
}

static void spend(Steps *steps, const Passage *passage, uint64_t id) {
  if (id > passage->inputs)
    steps_spend(steps, id);
}

static void spell_lemma(Steps *steps, const Passage *passage, Numbering numbering, uint32_t place) {
  const Order *order = &passage->order;
  const uint32_t *const hints = order->hints[place];
  if (!steps_begin(steps, order->numbers[place + 1] - order->numbers[place]))
    return;
  add_clause(steps, passage->window, order->clauses[place]);
  steps_add(steps, 0);
  for (uint32_t i = 1; i <= hints[0]; i++) {
    const uint64_t id = id_at(numbering, hints[i]);
    steps_add(steps, (int64_t)id);
    if (order->last_uses[hints[i]] == place)
      spend(steps, passage, id);
  }
  steps_end(steps);
}

static void spell_formula(Steps *formula, const Passage *passage, uint32_t cut) {
  const Window *window = passage->window;
  const Order *order = &passage->order;
  uint32_t count = 0;
  for (uint32_t place = 0; place < cut; place++)
    count += crosses(order, place, cut);
  if (steps_reserve(formula, 0))
    formula->length = (size_t)snprintf((char *)formula->bytes, formula->capacity,
                                       "p cnf %" PRIu32 " %" PRIu32 "\n", window->largest, count);
  for (uint32_t place = 0; place < cut; place++) {
    const uint32_t clause = order->clauses[place];
    if (!crosses(order, place, cut) || !steps_reserve(formula, window->clauses[clause].size))
      continue;
    add_clause(formula, window, clause);
    steps_end(formula);
  }
}

static Numbering number_crossing(const Order *order, uint32_t cut, uint64_t *ids) {
  uint64_t next = 1;
  for (uint32_t place = 0; place < cut; place++)
    if (crosses(order, place, cut))
      ids[place] = next++;
  return (Numbering){ids, cut, next};
}

static void spell_lemmas(LemmaStretch *stretch, const Passage *passage, Numbering numbering) {
  const Order *order = &passage->order;
  Steps *steps = &stretch->steps;
  steps->last_id = id_at(numbering, stretch->first) - 1;
  for (uint32_t place = 0; stretch->first == order->old && place < order->old; place++)
    if (!order->last_uses[place])
      spend(steps, passage, id_at(numbering, place));
  for (uint32_t place = stretch->first; place < stretch->end; place++)
    spell_lemma(steps, passage, numbering, place);
  if (stretch->end > stretch->first &&
      !passage->window->clauses[order->clauses[stretch->end - 1]].size)
    return; // nothing may follow the empty clause
  steps_delete_spent(steps);
  if (passage->in_parts)
    spell_formula(&stretch->formula, passage, stretch->end);
}

void stretch_spell(LemmaStretch *stretch, const Passage *passage) {
  const Order *order = &passage->order;
  const bool renumbers = passage->in_parts && stretch->first > order->old;
  uint64_t *ids = renumbers ? malloc(stretch->first * sizeof *ids) : NULL;
  stretch->steps.binary = passage->binary;
  stretch->steps.length = stretch->formula.length = stretch->steps.spent_count = 0;
  if (ids)
    spell_lemmas(stretch, passage, number_crossing(order, stretch->first, ids));
  else if (!renumbers)
    spell_lemmas(stretch, passage, (Numbering){passage->old_ids, order->old, passage->last_id + 1});
  stretch->steps.exhausted |= (renumbers && !ids) || stretch->formula.exhausted;
  free(ids);
}

void stretch_free(LemmaStretch *stretch) {
  steps_free(&stretch->steps);
  steps_free(&stretch->formula);
}
