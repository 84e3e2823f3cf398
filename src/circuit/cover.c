// Lists each node's cuts of up to three leaves with their truth tables, and takes the one that is
// most of an adder.
#include "src/circuit/cover.h"

#include "base/map.h"

enum { MAX_CUTS = 10 };
enum { FIRST_LEAF = 0xaa, SUM_TABLE = 0x96, NO_MATCH = 0xff };

typedef struct Cut {
  uint32_t leaves[3]; // descending, so that missing ones come last
  uint8_t table;
  uint8_t flips; // as in a match, or NO_MATCH
  bool is_sum;
} Cut;

// The first is the node itself.
typedef struct Cuts {
  uint32_t count;
  Cut of[MAX_CUTS];
} Cuts;

static uint64_t leaves_key(const uint32_t leaves[3]) {
  return ((uint64_t)leaves[0] << NODE_BITS | leaves[1]) << NODE_BITS | leaves[2];
}

// False if there are more than three.
static bool join_leaves(Cut *cut, const Cut *a, const Cut *b) {
  uint32_t i = 0, j = 0;
  for (uint32_t place = 0; place < 3; place++) {
    cut->leaves[place] = max_u32(a->leaves[i], b->leaves[j]);
    i += a->leaves[i] == cut->leaves[place];
    j += b->leaves[j] == cut->leaves[place];
  }
  return (i == 3 || !a->leaves[i]) && (j == 3 || !b->leaves[j]);
}

// The table of an edge, from a cut of its node, over the leaves of a larger cut.
static uint32_t table_over(const Cut *whole, const Cut *part, uint32_t edge) {
  static const uint32_t COLUMNS[3] = {FIRST_LEAF, 0xcc, 0xf0};
  uint32_t columns[3] = {0}, table = 0;
  for (uint32_t place = 0, i = 0; place < 3; place++)
    if (whole->leaves[place] == part->leaves[i])
      columns[i++] = COLUMNS[place];
  for (uint32_t row = 0; row < 8; row++)
    if ((part->table >> row ^ edge) & 1)
      table |= (row & 1 ? columns[0] : ~columns[0]) & (row & 2 ? columns[1] : ~columns[1]) &
               (row & 4 ? columns[2] : ~columns[2]);
  return table;
}

static void match_adder(Cut *cut) {
  static const uint8_t MAJORITIES[8] = {0xe8, 0xd4, 0xb2, 0x71, 0x8e, 0x4d, 0x2b, 0x17}; // by flips
  const uint32_t rows = cut->leaves[2] ? 0xff : 0x0f, unlike_sum = (cut->table ^ SUM_TABLE) & rows;
  cut->is_sum = unlike_sum == 0 || unlike_sum == rows;
  cut->flips = cut->is_sum ? unlike_sum != 0 : NO_MATCH;
  for (uint8_t flips = 0; flips < 8; flips++)
    if (!((cut->table ^ MAJORITIES[flips]) & rows))
      cut->flips = flips;
}

static bool has_leaves(const Cuts *cuts, const Cut *cut) {
  for (uint32_t i = 1; i < cuts->count; i++)
    if (!memcmp(cuts->of[i].leaves, cut->leaves, sizeof cut->leaves))
      return true;
  return false;
}

// The first one joined is the node's own two operands, which always match. Returns how many do.
static uint32_t list_cuts(Cuts *all, const Aig *aig, uint32_t at) {
  const Node *node = &aig->nodes[at];
  const Cuts *left = &all[node->edges[0] / 2], *right = &all[node->edges[1] / 2];
  Cuts *cuts = &all[at];
  uint32_t found = 0;
  cuts->of[cuts->count++] = (Cut){.leaves = {at}, .table = FIRST_LEAF, .flips = NO_MATCH};
  for (const Cut *a = left->of; node->kind == NODE_AND && a < left->of + left->count; a++) {
    for (const Cut *b = right->of; b < right->of + right->count && cuts->count < MAX_CUTS; b++) {
      Cut *cut = &cuts->of[cuts->count];
      if (!join_leaves(cut, a, b) || has_leaves(cuts, cut))
        continue;
      cut->table =
          (uint8_t)(table_over(cut, a, node->edges[0]) & table_over(cut, b, node->edges[1]));
      match_adder(cut);
      found += cut->flips != NO_MATCH;
      cuts->count++;
    }
  }
  return found;
}

// `outputs` has, by leaves, a bit for each output of their adder that some node could be.
static void note_outputs(const Map *outputs, const Cuts *cuts) {
  for (const Cut *cut = cuts->of; cut < cuts->of + cuts->count; cut++)
    if (cut->flips != NO_MATCH)
      *map_at(outputs, leaves_key(cut->leaves)) |= 1U << cut->is_sum;
}

// A sum of three without its carry comes last, since it mostly straddles two adders.
static uint32_t merit_of(const Cut *cut, const Map *outputs) {
  if (cut->flips == NO_MATCH)
    return 0;
  if (!cut->leaves[2])
    return cut->is_sum ? 3 : 2;
  return *map_at(outputs, leaves_key(cut->leaves)) == 3 ? 5 : cut->is_sum ? 1 : 4;
}

static Match choose_cut(const Cuts *cuts, const Map *outputs) {
  const Cut *best = cuts->of;
  for (const Cut *cut = cuts->of + 1; cut < cuts->of + cuts->count; cut++)
    if (merit_of(cut, outputs) > merit_of(best, outputs))
      best = cut;
  return (Match){
      {best->leaves[0], best->leaves[1], best->leaves[2]}, best->flips, .is_sum = best->is_sum};
}

static bool choose_matches(Match *matches, const Aig *aig, Arena *arena) {
  Cuts *cuts = ARENA_TAKE(arena, aig->count, Cuts);
  uint32_t found = 0;
  for (uint32_t at = 1; cuts && at < aig->count; at++)
    found += list_cuts(cuts, aig, at);
  const Map outputs = map_create(arena, found);
  if (arena->exhausted)
    return false;
  for (uint32_t at = 1; at < aig->count; at++)
    note_outputs(&outputs, &cuts[at]);
  for (uint32_t at = 1; at < aig->count; at++) {
    const uint32_t edge = aig->nodes[at].edges[0];
    if (aig->nodes[at].kind == NODE_AND)
      matches[at] = choose_cut(&cuts[at], &outputs);
    else
      matches[at] = (Match){.leaves = {edge / 2}, .flips = edge % 2};
  }
  return true;
}

// Makes twins of a sum and a majority with the same leaves. `singles` has, by leaves, who waits.
static bool find_twin(Match *matches, uint32_t at, const Map *singles) {
  uint32_t *single = map_at(singles, leaves_key(matches[at].leaves));
  if (!*single || matches[*single].is_sum == matches[at].is_sum) {
    *single = at;
    return false;
  }
  matches[at].twin = *single;
  matches[*single].twin = at;
  *single = 0;
  return true;
}

Match *cover_aig(const Aig *aig, Arena *arena) {
  Match *matches = ARENA_TAKE(arena, aig->count, Match);
  const Map singles = map_create(arena, aig->count);
  if (arena->exhausted || !choose_matches(matches, aig, arena))
    return NULL;
  for (uint32_t i = 0; i < aig->constraint_count; i++)
    matches[aig->constraints[i] / 2].readers++;
  for (uint32_t at = aig->count; at-- > 1;) {
    if (aig->nodes[at].kind == NODE_AND &&
        (!matches[at].readers || find_twin(matches, at, &singles)))
      continue;
    for (uint32_t i = 0; i < 3; i++)
      matches[matches[at].leaves[i]].readers++;
  }
  return matches;
}
