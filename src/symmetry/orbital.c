// Orbital branching (Ostrowski, Linderoth, Rossi and Smriglio, 2011).
//
// The symmetries that map a node's assignment onto itself also permute its models. So if a model
// makes any literal of an orbit true, another makes a chosen one true, and two children suffice:
// one with the negations of the whole orbit, and one with that literal. A node that no symmetry is
// left in becomes a cube.
#include "src/symmetry/orbital.h"

#include "src/cnf/trail.h"
#include "src/symmetry/group.h"

// A node whose second child, the one with the literal, is still to come.
typedef struct Fork {
  uint32_t literal, partner;  // that child divides on the partner next, unless it is NEVER
  uint32_t assigned, decided; // the sizes of the trail and of the path
  uint32_t limit;             // the number of leaves that the tree may have when the node is done
} Fork;

typedef struct Cutter {
  const Group *group;
  Trail trail;
  uint32_t *active, active_count; // the members that keep the assignment
  uint16_t *orbit;
  uint32_t orbit_size;
  bool *in_orbit; // by literal
  uint16_t *path; // the node's cube
  uint32_t decided;
  Fork *forks;
  uint32_t fork_count;
  bool gained; // some part of the tree has been left out
} Cutter;

static void find_active(Cutter *cutter) {
  Trail *trail = &cutter->trail;
  cutter->active_count = 0;
  for (uint32_t member = 0; member < cutter->group->count; member++) {
    const uint16_t *image = symmetry_at(cutter->group, member);
    uint32_t left = trail->size;
    while (left && trail->is_true[image[trail->literals[left - 1]]])
      left--;
    if (!left)
      cutter->active[cutter->active_count++] = member;
    trail->work += 1 + (trail->size - left) / 2;
  }
}

static void find_orbit(Cutter *cutter, uint32_t literal) {
  while (cutter->orbit_size)
    cutter->in_orbit[cutter->orbit[--cutter->orbit_size]] = false;
  cutter->orbit[cutter->orbit_size++] = (uint16_t)literal;
  cutter->in_orbit[literal] = true;
  for (uint32_t next = 0; next < cutter->orbit_size; next++) {
    for (uint32_t i = 0; i < cutter->active_count; i++) {
      const uint16_t image = symmetry_at(cutter->group, cutter->active[i])[cutter->orbit[next]];
      if (!cutter->in_orbit[image])
        cutter->orbit[cutter->orbit_size++] = image;
      cutter->in_orbit[image] = true;
    }
  }
  cutter->trail.work += (uint64_t)cutter->orbit_size * cutter->active_count;
}

static double merit_of(const Trail *trail, uint32_t even) {
  return (trail->weights[even] + 1.0) * (trail->weights[even + 1] + 1.0);
}

// How many active members move the variable, and whether one of them negates it.
static uint32_t count_movers(Cutter *cutter, uint32_t even, bool *negated) {
  uint32_t movers = 0;
  for (uint32_t i = 0; i < cutter->active_count; i++) {
    const uint32_t image = symmetry_at(cutter->group, cutter->active[i])[even];
    movers += image != even;
    *negated |= image == even + 1;
  }
  cutter->trail.work += 1 + cutter->active_count;
  return movers;
}

// A variable that a symmetry negates needs one child only; of those, the best spares the most
// symmetries. Otherwise it is the heaviest variable that is moved. NEVER if that is far lighter
// than the heaviest of all, since a poor division would cost more than the symmetry saves.
static uint32_t pick_variable(Cutter *cutter) {
  const Trail *trail = &cutter->trail;
  uint32_t best = NEVER, fewest = UINT32_MAX;
  double best_merit = 0, top_merit = 0;
  for (uint32_t even = 2; even < cutter->group->literals; even += 2) {
    if (!trail_is_free(trail, even) || !(trail->weights[even] | trail->weights[even + 1]))
      continue;
    bool negated = false;
    const uint32_t movers = count_movers(cutter, even, &negated);
    const uint32_t cost = negated ? movers : UINT32_MAX;
    const double merit = merit_of(trail, even);
    top_merit = merit > top_merit ? merit : top_merit;
    if (movers && (cost < fewest || (cost == fewest && merit > best_merit))) {
      best = even;
      fewest = cost;
      best_merit = merit;
    }
  }
  return fewest < UINT32_MAX || best_merit >= top_merit * cutter->group->tuning->symmetry_min_merit
             ? best
             : (uint32_t)NEVER;
}

// The orbit's other variable, if it has just two. Deciding that next can bring back a symmetry.
static uint32_t partner_in_orbit(const Cutter *cutter) {
  uint32_t partner = NEVER;
  for (uint32_t i = 0; i < cutter->orbit_size; i++) {
    const uint32_t even = cutter->orbit[i] & ~1U;
    if (even == (cutter->orbit[0] & ~1U) || even == partner)
      continue;
    if (partner != NEVER)
      return NEVER;
    partner = even;
  }
  return partner;
}

static void decide(Cutter *cutter, uint32_t literal) {
  if (trail_is_free(&cutter->trail, literal))
    cutter->path[cutter->decided++] = (uint16_t)literal;
  trail_assume(&cutter->trail, literal);
}

// Goes down to the first child, which gets most of the leaves that are left. False at a leaf.
static bool branch(Cutter *cutter, uint32_t partner, uint32_t leaves, uint32_t *limit) {
  Trail *trail = &cutter->trail;
  const Tuning *tuning = cutter->group->tuning;
  if ((double)trail->work > tuning->symmetry_cut_work || *limit - leaves < 2)
    return false;
  find_active(cutter);
  const uint32_t even = trail_is_free(trail, partner) ? partner
                        : cutter->active_count        ? pick_variable(cutter)
                                                      : (uint32_t)NEVER;
  if (even == NEVER)
    return false;
  // The literal is the one that shortens more clauses, since the others are negated wholesale.
  const uint32_t literal = even + (trail->weights[even] > trail->weights[even + 1]);
  find_orbit(cutter, literal);
  cutter->gained |= cutter->orbit_size > 1;
  cutter->forks[cutter->fork_count++] =
      (Fork){literal, partner_in_orbit(cutter), trail->size, cutter->decided, *limit};
  *limit -= max_u32(1, (*limit - leaves) / (uint32_t)tuning->symmetry_second_child);
  for (uint32_t i = 0; i < cutter->orbit_size && !trail->conflict; i++)
    decide(cutter, cutter->orbit[i] ^ 1U);
  return true;
}

static bool add_cube(const Cutter *cutter, Lists *cubes) {
  for (uint32_t i = 0; i < cutter->decided; i++)
    if (!lists_add(cubes, cutter->trail.cnf->outer[cutter->path[i]]))
      return false;
  return lists_add(cubes, 0);
}

static bool cut(Cutter *cutter, uint32_t limit, Lists *cubes) {
  Trail *trail = &cutter->trail;
  for (uint32_t partner = NEVER, leaves = 0;;) {
    const uint32_t forks = cutter->fork_count;
    while (!trail->conflict && branch(cutter, partner, leaves, &limit))
      partner = NEVER;
    // A first child that dies at once takes no leaf, so that a chain of forced steps can go on.
    leaves += !trail->conflict || cutter->fork_count == forks;
    if (!trail->conflict && !add_cube(cutter, cubes))
      return false;
    if (!cutter->fork_count)
      return true;
    const Fork *fork = &cutter->forks[--cutter->fork_count];
    trail_shrink(trail, fork->assigned);
    cutter->decided = fork->decided;
    decide(cutter, fork->literal);
    partner = fork->partner;
    limit = fork->limit;
  }
}

static bool cut_by_group(const Group *group, uint32_t most, Lists *cubes, Arena *arena) {
  Cutter cutter = {.group = group,
                   .active = ARENA_TAKE(arena, group->count, uint32_t),
                   .orbit = ARENA_TAKE(arena, group->literals, uint16_t),
                   .in_orbit = ARENA_TAKE(arena, group->literals, bool),
                   .path = ARENA_TAKE(arena, group->cnf->variables, uint16_t),
                   .forks = ARENA_TAKE(arena, group->cnf->variables, Fork)};
  bool ok = trail_create(&cutter.trail, group->cnf, arena) && cut(&cutter, most, cubes);
  if (!cutter.gained)
    lists_free(cubes);
  else if (ok && !cubes->count) // none would mean the whole formula, so the last dead leaf stays
    ok = add_cube(&cutter, cubes);
  return ok;
}

bool cut_by_symmetry(const Cnf *cnf, const Tuning *tuning, uint32_t most, Lists *cubes,
                     uint32_t *generators) {
  *generators = 0;
  if (!group_suits(cnf, tuning))
    return true;
  Arena arena = {0};
  Group group;
  bool ok = group_create(&group, cnf, tuning, &arena) && find_generators(&group, &arena);
  const uint32_t found = group.count;
  if (ok && found) {
    group_enlarge(&group);
    ok = cut_by_group(&group, most, cubes, &arena);
  }
  *generators = cubes->count ? found : 0;
  arena_release(&arena);
  return ok;
}
