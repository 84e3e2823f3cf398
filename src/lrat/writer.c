#include "src/lrat/writer.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "kernels/device/thread_pool.h"
#include "src/lrat/stretch.h"

typedef struct Round {
  const Passage *passage;
  LemmaStretch *stretches;
  uint32_t count;
} Round;

static void put_steps(Drat *file, const Steps *steps) {
  if (steps->exhausted)
    file->error = ENOMEM;
  else if (steps->length)
    drat_put(file, steps->bytes, steps->length);
}

static void put_stretch(const LratWriter *writer, const LemmaStretch *stretch) {
  char heading[3 * DRAT_NUMBER_BYTES];
  if (writer->in_parts)
    drat_put(writer->file, heading,
             (size_t)snprintf(heading, sizeof heading, "part %zu %zu\n", stretch->steps.length,
                              stretch->formula.length));
  put_steps(writer->file, &stretch->steps);
  put_steps(writer->file, &stretch->formula);
}

static void spell_round(const void *arguments, uint32_t team, uint32_t teams) {
  const Round *round = arguments;
  for (uint32_t i = team; i < round->count; i += teams) {
    LemmaStretch own = round->stretches[i]; // neighbours would share a cache line
    stretch_spell(&own, round->passage);
    round->stretches[i] = own;
  }
}

// Each part costs its checker two formulas, so parts are few, but enough to fill all cores.
static uint32_t count_stretches(const LratWriter *writer, const Order *order) {
  const Tuning *tuning = writer->tuning;
  const double numbers = (double)order->numbers[order->count];
  const double most = writer->in_parts ? tuning->lrat_part : tuning->lrat_stretch;
  const double filling = writer->threads * ceil(numbers / most / writer->threads);
  return (uint32_t)fmax(fmin(filling, ceil(numbers / tuning->lrat_stretch)), 1);
}

static void write_stretches(const LratWriter *writer, const Passage *passage) {
  const Order *order = &passage->order;
  const uint32_t count = count_stretches(writer, order), teams = min_u32(count, writer->threads);
  const uint64_t share = divide_up(order->numbers[order->count], count);
  Round round = {passage, .stretches = calloc(teams, sizeof *round.stretches)};
  ThreadPool *pool = round.stretches ? thread_pool_create(teams) : NULL;
  if (!pool)
    writer->file->error = ENOMEM;
  for (uint32_t place = order->old, begun = 0;
       pool && !writer->file->error && (place < order->count || !begun);) {
    for (round.count = 0; round.count < teams && (place < order->count || !begun); begun++) {
      LemmaStretch *stretch = &round.stretches[round.count++];
      stretch->first = place;
      for (const uint64_t goal = order->numbers[place] + share;
           place < order->count && order->numbers[place] < goal;)
        place++;
      stretch->end = place;
    }
    thread_pool_run(pool, spell_round, &round, round.count);
    for (uint32_t i = 0; i < round.count; i++)
      put_stretch(writer, &round.stretches[i]);
  }
  for (uint32_t i = 0; round.stretches && i < teams; i++)
    stretch_free(&round.stretches[i]);
  free(round.stretches);
  if (pool)
    thread_pool_destroy(pool);
}

// After a part, the clauses in force have their places in its formula for ids.
static void settle_ids(LratWriter *writer, Window *window, const Order *order) {
  if (writer->in_parts)
    writer->last_id = 0;
  for (uint32_t place = writer->in_parts ? 0 : order->old; place < order->count; place++) {
    const bool lasts = order->last_uses[place] == OUTLASTS;
    writer->last_id += lasts || !writer->in_parts;
    if (lasts)
      window->clauses[order->clauses[place]].id = writer->last_id;
  }
}

void write_window(LratWriter *writer, Window *window, Derivations *derivations, const bool *kept) {
  uint64_t *old_ids = ARENA_RESERVE(&derivations->arena, window->old, uint64_t);
  Passage passage = {window,
                     .old_ids = old_ids,
                     .last_id = writer->last_id,
                     .inputs = writer->in_parts ? 0 : writer->inputs,
                     .binary = writer->file->binary,
                     .in_parts = writer->in_parts};
  if (!order_lemmas(&passage.order, window, derivations, kept)) {
    writer->file->error = ENOMEM;
    return;
  }
  for (uint32_t place = 0; place < passage.order.old; place++)
    old_ids[place] = window->clauses[passage.order.clauses[place]].id;
  write_stretches(writer, &passage);
  settle_ids(writer, window, &passage.order);
}

uint64_t count_inputs(const Formula *formula) {
  const Lists *cubes = &formula->cubes;
  return formula->clauses.count + (cubes->count ? cubes->length - cubes->count + 1 : 0);
}

// The selector's clauses begin at `first_id`.
static void refute_selector(Steps *steps, const Window *window, const int32_t *cube,
                            uint64_t first_id) {
  bool *is_true = window->is_held, is_contradicted = false;
  for (size_t i = 0; cube[i] && !is_contradicted; i++) {
    const uint32_t literal = window_literal(window, variable_of(cube[i]), cube[i] < 0);
    if (!is_true[literal])
      steps_add(steps, (int64_t)(first_id + i));
    is_true[literal] = true;
    is_contradicted = is_true[literal ^ 1];
  }
  for (size_t i = 0; cube[i]; i++)
    is_true[window_literal(window, variable_of(cube[i]), cube[i] < 0)] = false;
}

void write_selection(const LratWriter *writer, const Window *window, const Formula *formula,
                     const uint32_t *negations) {
  const Lists *cubes = &formula->cubes;
  Steps steps = {writer->file->binary, .last_id = writer->last_id};
  const int32_t *cube = cubes->literals;
  for (size_t i = 0; i < cubes->count && steps_begin(&steps, (size_t)(list_after(cube) - cube) + 1);
       i++, cube = list_after(cube)) {
    steps_add(&steps, -(int64_t)(window->largest + 1 + i));
    steps_add(&steps, 0);
    refute_selector(&steps, window, cube,
                    formula->clauses.count + 1 + (size_t)(cube - cubes->literals) - i);
    if (negations[i] != NO_CLAUSE)
      steps_add(&steps, (int64_t)window->clauses[negations[i]].id);
    steps_end(&steps);
  }
  if (steps_begin(&steps, cubes->count + 1)) {
    steps_add(&steps, 0);
    for (size_t i = 1; i <= cubes->count; i++)
      steps_add(&steps, (int64_t)(writer->last_id + i));
    steps_add(&steps, (int64_t)writer->inputs);
    steps_end(&steps);
  }
  put_steps(writer->file, &steps);
  steps_free(&steps);
}
