#include "src/walk/layout.h"

enum { LEAST_LIST_ROOM = 128, PART_ALIGNMENT = 16 };

static size_t add_part(size_t *end, size_t bytes) {
  const size_t start = *end;
  *end += round_up(bytes, PART_ALIGNMENT);
  return start;
}

static uint32_t list_room(const WalkTables *tables, bool is_resident, const Tuning *tuning) {
  const double wanted = is_resident ? tuning->walk_list * tables->variables : tables->variables;
  uint32_t room = LEAST_LIST_ROOM;
  while (room < wanted)
    room *= 2;
  return room;
}

static WalkerLayout lay_out_parts(const WalkSetting *setting, const WalkTables *tables, bool is_gpu,
                                  WalkerHome home, const Tuning *tuning) {
  const size_t variables = round_up(tables->variables, 32);
  const size_t long_clauses = tables->clauses - tables->short_clauses;
  WalkerLayout layout = {.list_room = list_room(tables, home != HOME_FAR, tuning), .home = home};
  size_t end = round_up(sizeof(WalkerState), PART_ALIGNMENT);
  layout.odds = add_part(&end, setting->rule == RULE_ODDS ? sizeof setting->odds : 0);
  layout.truths = add_part(&end, 2 * variables / (has_truth_bits(is_gpu, home) ? 8 : 1));
  layout.list = add_part(&end, layout.list_room * sizeof(uint32_t));
  (void)add_part(&end, home >= HOME_NEAR ? SPARE_SCORES * sizeof(uint32_t) : 0);
  layout.scores = add_part(&end, variables * sizeof(uint32_t));
  layout.states = add_part(&end, (long_clauses + 1) * tables->state_bytes);
  layout.weights = add_part(&end, has_weights(setting->rule) ? tables->clauses : 0);
  layout.pool = add_part(&end, setting->tokens * sizeof(uint32_t));
  layout.bytes = round_up(end, LINE_BYTES);
  layout.resident_end = layout.odds;
  return layout;
}

// How many walkers have room in shared memory for their parts up to `end`.
static uint32_t walkers_keeping(const WalkerLayout *layout, size_t end, const Device *device,
                                const Tuning *tuning) {
  return (uint32_t)min_size(device->shared_bytes / (end - layout->odds),
                            (size_t)tuning->walk_warps);
}

// A warp mostly waits for its loads, so more walkers are worth more than a quicker one. Only the
// scores and the states are too slow outside.
static WalkerLayout lay_out_resident(const WalkSetting *setting, const WalkTables *tables,
                                     const Device *device, const Tuning *tuning) {
  const uint32_t least = min_u32((uint32_t)tuning->walk_least_warps, (uint32_t)tuning->walk_warps);
  WalkerLayout near = lay_out_parts(setting, tables, true, HOME_NEAR, tuning);
  const uint32_t unweighed = walkers_keeping(&near, near.weights, device, tuning);
  if (unweighed < least) {
    WalkerLayout mixed = lay_out_parts(setting, tables, true, HOME_MIXED, tuning);
    const bool keeps_scores = walkers_keeping(&mixed, mixed.states, device, tuning) >= least;
    mixed.resident_end = keeps_scores ? mixed.states : mixed.scores;
    return mixed;
  }
  const bool keeps_weights =
      walkers_keeping(&near, near.pool, device, tuning) >= tuning->walk_weighed_warps * unweighed;
  WalkerLayout roomy = lay_out_parts(setting, tables, true, HOME_ROOMY, tuning);
  near.resident_end = keeps_weights ? near.pool : near.weights;
  roomy.resident_end = keeps_weights ? roomy.pool : roomy.weights;
  const bool has_room = walkers_keeping(&roomy, roomy.resident_end, device, tuning) ==
                        walkers_keeping(&near, near.resident_end, device, tuning);
  return has_room ? roomy : near;
}

void lay_out_walkers(WalkSetting *setting, const WalkTables *tables, bool is_narrow,
                     const Device *device, const Tuning *tuning) {
  WalkerLayout *layout = &setting->layout;
  if (device->is_gpu && is_narrow) {
    *layout = lay_out_resident(setting, tables, device, tuning);
    setting->walkers = max_u32(walkers_keeping(layout, layout->resident_end, device, tuning), 1);
  } else {
    *layout = lay_out_parts(setting, tables, device->is_gpu, HOME_FAR, tuning);
    setting->walkers =
        (uint32_t)(device->is_gpu ? tuning->walk_warps : tuning->walk_thread_walkers);
  }
}
