// Evolution: a walker moves until no clause is falsified or its budget is spent.
#ifndef KERNELS_WALKING_EVOLVE_H
#define KERNELS_WALKING_EVOLVE_H

#include "kernels/walking/flip.h"
#include "kernels/walking/odds.h"
#include "kernels/walking/start.h"
#include "kernels/walking/tokens.h"
#include "kernels/walking/transfer.h"

enum { LAP_ROUNDS = WARP_SIZE > 1 ? 256 : 4096 }; // between two looks at the budget

typedef struct SixteenBytes {
  alignas(16) uint32_t words[4];
} SixteenBytes;

// A member of a team of `members` copies its share.
DEVICE_FN void copy_walker_bytes(char *to, const char *from, size_t bytes, uint32_t member,
                                 uint32_t members) {
  UNROLLED_BY(4)
  for (size_t i = member; i < bytes / sizeof(SixteenBytes); i += members)
    ((SixteenBytes *)to)[i] = ((const SixteenBytes *)from)[i];
}

DEVICE_FN void move_walker(Walker *walker) {
  uint32_t literal;
  if (walker->rule == RULE_ODDS) {
    literal = choose_by_odds(walker);
  } else {
    const Survey survey = survey_list(walker);
    literal = survey.best.item;
    if (has_weights(walker->rule) && survey.best.score < ZERO_SCORE + SCORE_POINT &&
        (walker->rule == RULE_TOKENS ? take_tokens(walker, survey.found)
                                     : transfer_weights(walker, survey.found)))
      literal = NEVER;
  }
  if (literal != NEVER)
    flip_literal(walker, literal);
  walker->state.moves++;
}

DEVICE_FN bool has_started(const Walker *walker) {
  return walker->state.begun_variables >= walker->tables.variables &&
         walker->state.begun_clauses == walker->tables.clauses;
}

DEVICE_FN void walk_a_lap(Walker *walker, const Walking *walking, const PopulationTask *task) {
  WalkerState *state = &walker->state;
  const uint32_t end = walker->work + LAP_ROUNDS;
  while (state->begun_variables < walker->tables.variables && walker->work < end)
    start_variables(walker, task->is_biased, walking->cubes + task->cube);
  while (state->begun_clauses < walker->tables.clauses && walker->work < end)
    start_clauses(walker);
  if (!has_started(walker))
    return;
  state->fewest = min_u32(state->fewest, state->falsified);
  while (state->falsified && walker->work < end) {
    if (state->is_refilling || list_runs_low(walker))
      list_refill(walker);
    else
      move_walker(walker);
    state->fewest = min_u32(state->fewest, state->falsified);
  }
}

DEVICE_FN void spend_budget(Walker *walker, const Walking *walking, const PopulationTask *task) {
  WalkerState *state = &walker->state;
  const uint32_t began = walking->nanoseconds ? team_nanoseconds() : 0;
  float sum = 0, laps = 0;
  state->flips = 0;
  state->fewest = UINT32_MAX;
  do {
    walk_a_lap(walker, walking, task);
    sum += (float)state->falsified;
    laps += 1;
  } while (state->fewest && walker->work < walking->work &&
           !(walking->nanoseconds && warp_any(team_nanoseconds() - began > walking->nanoseconds)));
  state->mean = sum / laps;
}

DEVICE_FN char *walker_part(const WalkerLayout *layout, size_t part, bool is_near, char *memory,
                            char *shared) {
  return is_near ? shared + (uint32_t)(part - layout->odds) : memory + part;
}

DEVICE_FN void place_parts(Walker *walker, const WalkerLayout *layout, char *memory, char *shared) {
  const bool some = walker->home != HOME_FAR, most = walker->home >= HOME_NEAR;
  const bool are_scores_near = most || (some && layout->scores < layout->resident_end);
  const bool are_weights_near = most && layout->weights < layout->resident_end;
  walker->odds = (float *)walker_part(layout, layout->odds, some, memory, shared);
  walker->truths = walker_part(layout, layout->truths, some, memory, shared);
  walker->list = (uint32_t *)walker_part(layout, layout->list, some, memory, shared);
  walker->scores = (uint32_t *)walker_part(layout, layout->scores, are_scores_near, memory, shared);
  walker->states = walker_part(layout, layout->states, most, memory, shared);
  walker->weights =
      (uint8_t *)walker_part(layout, layout->weights, are_weights_near, memory, shared);
  walker->pool = (uint32_t *)(memory + layout->pool);
  walker->list_room = layout->list_room;
}

DEVICE_FN void adopt_setting(Walker *walker, const Walking *walking, const WalkSetting *setting) {
  walker->tables = walking->variants[setting->variant];
  walker->window = setting->window;
  walker->tenure = setting->tenure;
  walker->spread = setting->spread;
  walker->base = setting->base;
  walker->pool_size = setting->tokens;
  walker->gifts = setting->gifts;
}

// `rule` and `home` are constants. `shared` is this walker's part of the shared memory.
DEVICE_FN void evolve_by_rule(const Walking *walking, uint32_t population, uint32_t index,
                              WalkRule rule, WalkerHome home, char *shared) {
  const PopulationTask *task = &walking->tasks[population];
  const WalkSetting *setting = population_setting(walking, population);
  const WalkerLayout *layout = &setting->layout;
  const size_t resident = home == HOME_FAR ? 0 : layout->resident_end - layout->odds;
  char *memory = walker_memory(walking, setting, task->slot, index);
  const WalkerState blank = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  Walker walker;
  walker.rule = rule;
  walker.home = home;
  walker.state = task->is_new ? blank : *(const WalkerState *)memory;
  walker.random = walking->seed ^ (population * MAX_WALKERS + index) * UINT64_C(0x9e3779b97f4a7c15);
  walker.work = 0;
  adopt_setting(&walker, walking, setting);
  place_parts(&walker, layout, memory, shared);
  if (!task->is_new)
    copy_walker_bytes(shared, memory + layout->odds, resident, lane_id(), WARP_SIZE);
  else if (rule == RULE_ODDS)
    WARP_EACH(i, ODDS_ENTRIES)
      walker.odds[i] = setting->odds[i];
  warp_sync();
  spend_budget(&walker, walking, task);
  warp_sync();
  copy_walker_bytes(memory + layout->odds, shared, resident, lane_id(), WARP_SIZE);
  if (is_leader())
    *(WalkerState *)memory = walker.state;
}

DEVICE_FN void evolve_walker(const Walking *walking, const WalkSetting *setting,
                             uint32_t population, uint32_t index, WalkerHome home, char *shared) {
  if (setting->rule == RULE_ODDS)
    evolve_by_rule(walking, population, index, RULE_ODDS, home, shared);
  else if (setting->rule == RULE_TABU)
    evolve_by_rule(walking, population, index, RULE_TABU, home, shared);
  else if (setting->rule == RULE_TOKENS)
    evolve_by_rule(walking, population, index, RULE_TOKENS, home, shared);
  else
    evolve_by_rule(walking, population, index, RULE_TRANSFER, home, shared);
}

#endif
