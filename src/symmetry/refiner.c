#include "src/symmetry/refiner.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum { CELL_WORK = 6 }; // for each literal in a round, beside its occurrences

static Colour blend(uint32_t first, uint32_t second) {
  return (Colour)random_bits(&(Random){(uint64_t)first << 32 | second});
}

bool refiner_create(Refiner *refiner, const ClauseSet *set) {
  const uint32_t literals = 2 * set->problem->shape.variables;
  uint32_t entries = 1;
  while (entries < 2 * literals)
    entries *= 2;
  *refiner = (Refiner){.set = set,
                       .literals = literals,
                       .sums = calloc(literals, sizeof *refiner->sums),
                       .cells = calloc(entries, sizeof *refiner->cells),
                       .mask = entries - 1};
  return refiner->sums && refiner->cells;
}

void refiner_free(Refiner *refiner) {
  free(refiner->sums);
  free(refiner->cells);
}

static ColourCell *cell_of(const Refiner *refiner, Colour colour) {
  uint32_t at = colour & refiner->mask;
  while (refiner->cells[at].size && refiner->cells[at].colour != colour)
    at = (at + 1) & refiner->mask;
  return &refiner->cells[at];
}

uint32_t cell_size(const Refiner *refiner, Colour colour) { return cell_of(refiner, colour)->size; }

static void count_cells(Refiner *refiner, const Colour *colours) {
  memset(refiner->cells, 0, ((size_t)refiner->mask + 1) * sizeof(ColourCell));
  refiner->cell_count = 0;
  for (uint32_t literal = 0; literal < refiner->literals; literal++) {
    ColourCell *cell = cell_of(refiner, colours[literal]);
    cell->colour = colours[literal];
    refiner->cell_count += cell->size++ == 0;
  }
  refiner->work += CELL_WORK * refiner->literals;
}

void colour_afresh(Refiner *refiner, Colour *colours) {
  const Problem *problem = refiner->set->problem;
  memset(refiner->sums, 0, refiner->literals * sizeof *refiner->sums);
  for (uint32_t at = 0; at < problem->starts[problem->count]; at++)
    refiner->sums[problem->literals[at] / 2] = true;
  for (uint32_t literal = 0; literal < refiner->literals; literal++)
    colours[literal] =
        refiner->sums[literal / 2] ? blend(0, is_unit(problem, literal)) : blend(1, literal);
  count_cells(refiner, colours);
}

void individualize(Refiner *refiner, Colour *colours, uint32_t literal) {
  colours[literal] = blend(colours[literal], 0);
  count_cells(refiner, colours);
}

bool refine_once(Refiner *refiner, Colour *colours) {
  const Problem *problem = refiner->set->problem;
  uint32_t *sums = refiner->sums;
  memset(sums, 0, refiner->literals * sizeof *sums);
  for (uint32_t i = 0; i < refiner->set->count; i++) {
    const uint32_t nogood = refiner->set->members[i];
    const uint16_t *first = problem->literals + problem->starts[nogood];
    const uint16_t *end = first + nogood_width(problem, nogood);
    Colour colour = 0;
    for (const uint16_t *literal = first; literal < end; literal++)
      colour += colours[*literal];
    colour = blend(colour, 1);
    for (const uint16_t *literal = first; literal < end; literal++)
      sums[*literal] += colour;
  }
  for (uint32_t even = 0; even < refiner->literals; even += 2) {
    const Colour first = blend(colours[even], sums[even]);
    const Colour second = blend(colours[even + 1], sums[even + 1]);
    colours[even] = blend(first, second);
    colours[even + 1] = blend(second, first);
  }
  refiner->work += problem->starts[problem->count];
  const uint32_t before = refiner->cell_count;
  count_cells(refiner, colours);
  return before < refiner->cell_count && refiner->cell_count < refiner->literals;
}
