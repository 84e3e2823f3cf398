// Lex-leader constraints (Crawford, Ginsberg, Luks and Roy, 1996). Read an assignment as a word, by
// one order of the variables. The greatest model of an orbit is at least as great as each of its
// images, so any symmetries may be made to demand that.
//
// What the clauses achieve depends on the order, and on which symmetries are chosen.
// Interchangeable rows are broken fully by the swaps of neighbours, if all rows are read in the
// same way (Devriendt, Bogaerts, Bruynooghe and Denecker, 2016). Both come from a chain of
// stabilisers here, without a search for matrices: the next variable is one of those that the last
// steps have set apart most.
//
// A few clauses may spoil the symmetries of all others, as when the file has broken them in part.
// Those symmetries still take a model to a model if they keep the values of these clauses'
// variables, the guards. So the guards come first in the order, and are only tested for equality.
#include "src/symmetry/breaking.h"

#include "base/keys.h"
#include "src/symmetry/clause_set.h"
#include "src/symmetry/group.h"

enum { NO_MEMBER = INT32_MAX };
enum { GUARDED_WORTH = 4 }; // generators under guards that are as good as one without

// The variables are ordered in cells, each of which is an orbit of the active members.
typedef struct Breaker {
  Group group;
  ClauseSet set;
  const bool *is_guard; // by variable
  Formula *extended;
  uint32_t variable_limit;
  uint32_t *active, active_count; // the members that fix all variables before the present one
  uint32_t *order, count;         // of the variables that are moved
  uint32_t *cells;                // by variable: the place where its cell begins
  uint16_t *orbits;               // each with its least literal at the root
  uint32_t *sizes;                // by the variable of a root
  uint32_t *takers;  // by literal: the member that takes the present variable there, if any
  uint32_t *chosen;  // by literal: the same for the last variable that any took there
  uint32_t *leaders; // by literal: the last variable's even literal that had it in its orbit
  uint64_t *keys;
  uint64_t work;
  bool exhausted;
} Breaker;

static uint32_t root_of(Breaker *breaker, uint32_t literal) {
  return orbit_root(breaker->orbits, literal);
}

static void find_orbits(Breaker *breaker) {
  const uint32_t literals = breaker->group.literals;
  for (uint32_t literal = 0; literal < literals; literal++)
    breaker->orbits[literal] = (uint16_t)literal;
  for (uint32_t i = 0; i < breaker->active_count; i++) {
    const uint16_t *image = symmetry_at(&breaker->group, breaker->active[i]);
    for (uint32_t literal = 0; literal < literals; literal++) {
      if (image[literal] == literal)
        continue;
      const uint32_t a = root_of(breaker, literal), b = root_of(breaker, image[literal]);
      breaker->orbits[max_u32(a, b)] = (uint16_t)min_u32(a, b);
    }
  }
  memset(breaker->sizes, 0, literals / 2 * sizeof *breaker->sizes);
  for (uint32_t even = 0; even < literals; even += 2)
    breaker->sizes[root_of(breaker, even) / 2]++;
  breaker->work += (uint64_t)literals * (breaker->active_count + 1);
}

// Splits the cells from a place on by the orbits. The group's own orbits go largest first, and
// their parts smallest first.
static void split_cells(Breaker *breaker, uint32_t from) {
  uint64_t *keys = breaker->keys;
  for (uint32_t place = from; place < breaker->count; place++) {
    const uint32_t variable = breaker->order[place], root = root_of(breaker, 2 * variable) / 2;
    const uint64_t size = from ? breaker->sizes[root] : UINT16_MAX - breaker->sizes[root];
    keys[place] = (uint64_t)breaker->cells[variable] << 48 | size << 32 | root << 16 | variable;
  }
  sort_keys(keys + from, breaker->count - from);
  for (uint32_t place = from, cell = from; place < breaker->count; place++) {
    cell = keys[place] >> 16 == keys[cell] >> 16 ? cell : place;
    breaker->order[place] = (uint16_t)keys[place];
    breaker->cells[breaker->order[place]] = cell;
  }
  breaker->work += (uint64_t)breaker->group.tuning->symmetry_sort_work * (breaker->count - from);
}

static uint32_t count_moved(const Group *group, uint32_t member) {
  uint32_t moved = 0;
  for (uint32_t even = 0; even < group->literals; even += 2)
    moved += symmetry_at(group, member)[even] != even;
  return moved;
}

// Leaves active what fixes the literal. Of two members that take it to the same place, the one that
// moves less is chosen, and the other is divided by that one (Sims, 1970).
static void stabilise(Breaker *breaker, uint32_t even) {
  Group *group = &breaker->group;
  for (uint32_t literal = 0; literal < group->literals; literal++) {
    breaker->takers[literal] = NO_MEMBER;
    if (!breaker->is_guard[even / 2] && literal != even &&
        root_of(breaker, literal) == root_of(breaker, even))
      breaker->leaders[literal] = even;
  }
  uint32_t kept = 0;
  for (uint32_t i = 0; i < breaker->active_count; i++) {
    uint32_t member = breaker->active[i];
    const uint32_t to = symmetry_at(group, member)[even], rival = breaker->takers[to];
    if (to != even &&
        (rival == NO_MEMBER || count_moved(group, member) < count_moved(group, rival))) {
      breaker->chosen[to] = breaker->takers[to] = member;
      member = rival;
    }
    if (to != even && member != NO_MEMBER)
      group_divide(group, member, breaker->takers[to]);
    if (member != NO_MEMBER && (to == even || count_moved(group, member)))
      breaker->active[kept++] = member;
  }
  breaker->active_count = kept;
}

// Once the work is spent, the order is final but no longer refined.
static void lay_order(Breaker *breaker) {
  const Group *group = &breaker->group;
  for (uint32_t member = 0; member < group->count; member++)
    breaker->active[breaker->active_count++] = member;
  find_orbits(breaker);
  for (uint32_t even = 0; even < group->literals; even += 2) {
    breaker->chosen[even] = breaker->chosen[even + 1] = NO_MEMBER;
    breaker->cells[even / 2] = !breaker->is_guard[even / 2];
    if (breaker->sizes[root_of(breaker, even) / 2] > 1 || root_of(breaker, even + 1) == even)
      breaker->order[breaker->count++] = even / 2;
  }
  split_cells(breaker, 0);
  for (uint32_t place = 0; place < breaker->count && breaker->active_count &&
                           (double)breaker->work < group->tuning->symmetry_refine_work;
       place++) {
    const uint32_t even = 2 * breaker->order[place];
    if (breaker->sizes[root_of(breaker, even) / 2] == 1 && root_of(breaker, even + 1) != even)
      continue;
    stabilise(breaker, even);
    find_orbits(breaker);
    split_cells(breaker, place + 1);
  }
}

// Of the file's literals, of which 0 is none.
static void add_clause(Breaker *breaker, int32_t a, int32_t b, int32_t c, int32_t d) {
  const int32_t literals[] = {a, b, c == b ? 0 : c, d};
  for (size_t i = 0; i < COUNT_OF(literals); i++)
    breaker->exhausted |= literals[i] && !lists_add(&breaker->extended->clauses, literals[i]);
  breaker->exhausted |= !lists_add(&breaker->extended->clauses, 0);
}

// A new variable at each place is true if the word and its image are equal so far.
static void add_lex_leader(Breaker *breaker, const uint16_t *image) {
  const int32_t *outer = breaker->group.cnf->outer;
  int32_t equal = 0, own = 0, other = 0;
  bool is_guard = false;
  uint32_t left = (uint32_t)breaker->group.tuning->breaking_length;
  for (uint32_t place = 0; place < breaker->count && left; place++) {
    const uint32_t even = 2 * breaker->order[place], to = image[even];
    if (to == even || (image[to] == even && breaker->cells[to / 2] < place))
      continue; // the second half of a swap is equal if the first is
    if (own && (own == -other || breaker->extended->variables == breaker->variable_limit))
      return;
    if (own) {
      const int32_t still_equal = (int32_t)++breaker->extended->variables;
      add_clause(breaker, -equal, own, is_guard ? other : 0, still_equal);
      add_clause(breaker, -equal, -other, is_guard ? -own : 0, still_equal);
      equal = still_equal;
    }
    own = outer[even];
    other = outer[to];
    if (!(is_guard = breaker->is_guard[even / 2]))
      add_clause(breaker, -equal, own, -other, 0);
    left--;
  }
}

// The greater value is that of the even literal, which fewer clauses hold: making that true tells
// most, as putting a pigeon in a hole does.
static void add_clauses(Breaker *breaker) {
  const Group *group = &breaker->group;
  for (uint32_t place = 0; place < breaker->count; place++)
    breaker->cells[breaker->order[place]] = place;
  for (uint32_t place = 0; place < 2 * breaker->count; place++) {
    const uint32_t literal = 2 * breaker->order[place / 2] + place % 2;
    if (breaker->leaders[literal])
      add_clause(breaker, 0, group->cnf->outer[breaker->leaders[literal]],
                 -group->cnf->outer[literal], 0);
    if (breaker->chosen[literal] != NO_MEMBER &&
        is_symmetry(&breaker->set, symmetry_at(group, breaker->chosen[literal])))
      add_lex_leader(breaker, symmetry_at(group, breaker->chosen[literal]));
  }
}

// The clauses are made once and serve every engine, so they are worth more than the cubes.
static Tuning with_effort(const Tuning *given) {
  Tuning tuning = *given;
  double *const limits[] = {&tuning.symmetry_max_variables, &tuning.symmetry_max_literals,
                            &tuning.symmetry_refine_work,   &tuning.symmetry_max_members,
                            &tuning.symmetry_max_images,    &tuning.symmetry_conjugate_work};
  for (size_t i = 0; i < COUNT_OF(limits); i++)
    *limits[i] *= given->breaking_effort;
  return tuning;
}

static bool break_under_guards(const Cnf *cnf, const bool *is_guard, const Tuning *tuning,
                               Formula *extended, uint32_t *generators) {
  Arena arena = {0};
  const uint32_t literals = 2 * cnf->variables;
  Breaker breaker = {.is_guard = is_guard,
                     .extended = extended,
                     .variable_limit = breaking_limit(extended->variables),
                     .order = ARENA_TAKE(&arena, cnf->variables, uint32_t),
                     .cells = ARENA_TAKE(&arena, cnf->variables, uint32_t),
                     .orbits = ARENA_TAKE(&arena, literals, uint16_t),
                     .sizes = ARENA_TAKE(&arena, cnf->variables, uint32_t),
                     .takers = ARENA_TAKE(&arena, literals, uint32_t),
                     .chosen = ARENA_TAKE(&arena, literals, uint32_t),
                     .leaders = ARENA_TAKE(&arena, literals, uint32_t),
                     .keys = ARENA_TAKE(&arena, cnf->variables, uint64_t)};
  Group *group = &breaker.group;
  if (group_create(group, cnf, tuning, &arena) && find_generators(group, &arena) && group->count &&
      (breaker.active = ARENA_TAKE(&arena, group->capacity, uint32_t)) != NULL &&
      clause_set_create(&breaker.set, cnf, &arena)) {
    *generators = group->count;
    group_enlarge(group);
    lay_order(&breaker);
    add_clauses(&breaker);
  }
  arena_release(&arena);
  return !arena.exhausted && !breaker.exhausted;
}

// Sets aside the clauses of rare widths. False unless there are some, and only a few.
static bool set_aside(Cnf *rest, bool *is_guard, const Tuning *tuning, Arena *arena) {
  const Rows all = rest->clauses;
  uint32_t *literals = ARENA_TAKE(arena, rest->variables, uint32_t); // by width
  rest->clauses = rows_create(arena, all.count, rows_total(&all));
  if (arena->exhausted)
    return false;
  const double few = tuning->breaking_guards * rest->variables;
  for (uint32_t clause = 0; clause < all.count; clause++)
    literals[row_length(&all, clause)] += row_length(&all, clause);
  for (uint32_t clause = 0; clause < all.count; clause++) {
    if (literals[row_length(&all, clause)] > few)
      rows_append(&rest->clauses, &all, clause);
    else
      for (EACH_IN_ROW(literal, &all, clause))
        is_guard[literal / 2] = true;
  }
  return rest->clauses.count < all.count && rows_total(&all) - rows_total(&rest->clauses) <= few;
}

bool break_symmetries(const Cnf *cnf, const Tuning *given, Formula *extended,
                      uint32_t *generators) {
  const Tuning tuning = with_effort(given);
  *generators = 0;
  if (!group_suits(cnf, &tuning))
    return true;
  Arena arena = {0};
  bool *is_guard = ARENA_TAKE(&arena, cnf->variables, bool);
  Cnf rest = *cnf;
  Formula ways[2] = {{.variables = extended->variables}, {.variables = extended->variables}};
  uint32_t found[2] = {0};
  bool ok = is_guard && break_under_guards(cnf, is_guard, &tuning, &ways[0], &found[0]);
  if (ok && set_aside(&rest, is_guard, &tuning, &arena))
    ok = break_under_guards(&rest, is_guard, &tuning, &ways[1], &found[1]);
  // The two orders differ, so only one may be imposed. Guards weaken each symmetry.
  const bool is_guarded = found[1] > GUARDED_WORTH * found[0];
  *generators = found[is_guarded];
  extended->variables = ways[is_guarded].variables;
  ok = ok && lists_add_all(&extended->clauses, &ways[is_guarded].clauses);
  formula_free(&ways[0]);
  formula_free(&ways[1]);
  arena_release(&arena);
  return ok && !arena.exhausted;
}
