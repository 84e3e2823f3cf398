#include "src/symmetry/refiner.h"

static Colour blend(uint32_t first, uint32_t second) {
  return (Colour)hash64((uint64_t)first << 32 | second);
}

bool refiner_create(Refiner *refiner, const ClauseSet *set, const Tuning *tuning, Arena *arena) {
  const uint32_t literals = 2 * set->cnf->variables;
  *refiner = (Refiner){.set = set,
                       .literals = literals,
                       .sums = ARENA_TAKE(arena, literals, uint32_t),
                       .cell_sizes = map_create(arena, 2 * (size_t)literals), // sparse is quicker
                       .cell_work = (uint64_t)tuning->symmetry_cell_work * literals};
  return !arena->exhausted;
}

uint32_t cell_size(const Refiner *refiner, Colour colour) {
  return map_find(&refiner->cell_sizes, colour + UINT64_C(1))->value;
}

static void count_cells(Refiner *refiner, const Colour *colours) {
  const Map sizes = refiner->cell_sizes; // a copy, which no store to an entry can change
  uint32_t count = 0;
  map_clear(&sizes);
  for (const Colour *end = colours + refiner->literals; colours < end; colours++)
    count += (*map_at(&sizes, *colours + UINT64_C(1)))++ == 0;
  refiner->cell_count = count;
  refiner->work += refiner->cell_work;
}

void colour_afresh(Refiner *refiner, Colour *colours) {
  const Cnf *cnf = refiner->set->cnf;
  memset(refiner->sums, 0, refiner->literals * sizeof *refiner->sums);
  for (uint32_t at = 0; at < rows_total(&cnf->clauses); at++)
    refiner->sums[cnf->clauses.items[at] / 2] = true;
  for (uint32_t literal = 0; literal < refiner->literals; literal++)
    colours[literal] =
        refiner->sums[literal / 2] ? blend(0, cnf_is_unit(cnf, literal)) : blend(1, literal);
  count_cells(refiner, colours);
}

void individualize(Refiner *refiner, Colour *colours, uint32_t literal) {
  colours[literal] = blend(colours[literal], 0);
  count_cells(refiner, colours);
}

bool refine_once(Refiner *refiner, Colour *colours) {
  const ClauseSet *set = refiner->set;
  const Rows *clauses = &set->cnf->clauses;
  uint32_t *sums = memset(refiner->sums, 0, refiner->literals * sizeof *sums);
  for (uint32_t i = 0; i < set->count; i++) {
    const uint32_t clause = set->members[i];
    Colour colour = 0;
    for (EACH_IN_ROW(literal, clauses, clause))
      colour += colours[literal ^ 1];
    colour = blend(colour, 1);
    for (EACH_IN_ROW(literal, clauses, clause))
      sums[literal ^ 1] += colour;
  }
  for (uint32_t even = 0; even < refiner->literals; even += 2) {
    const Colour first = blend(colours[even], sums[even]);
    const Colour second = blend(colours[even + 1], sums[even + 1]);
    colours[even] = blend(first, second);
    colours[even + 1] = blend(second, first);
  }
  refiner->work += rows_total(clauses);
  const uint32_t before = refiner->cell_count;
  count_cells(refiner, colours);
  return before < refiner->cell_count && refiner->cell_count < refiner->literals;
}
