#include "src/symmetry/colours.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum { CELL_WORK = 6 }; // for each literal in a round, beside its occurrences

static Colour blend(uint32_t first, uint32_t second) {
  return (Colour)random_bits(&(Random){(uint64_t)first << 32 | second});
}

bool painter_create(Painter *painter, const NogoodSet *set) {
  const uint32_t literals = 2 * set->problem->shape.variables;
  uint32_t entries = 1;
  while (entries < 2 * literals)
    entries *= 2;
  *painter = (Painter){.set = set,
                       .literals = literals,
                       .sums = calloc(literals, sizeof *painter->sums),
                       .cells = calloc(entries, sizeof *painter->cells),
                       .mask = entries - 1};
  return painter->sums && painter->cells;
}

void painter_free(Painter *painter) {
  free(painter->sums);
  free(painter->cells);
}

static ColourCell *cell_of(const Painter *painter, Colour colour) {
  uint32_t at = colour & painter->mask;
  while (painter->cells[at].size && painter->cells[at].colour != colour)
    at = (at + 1) & painter->mask;
  return &painter->cells[at];
}

uint32_t cell_size(const Painter *painter, Colour colour) { return cell_of(painter, colour)->size; }

static void count_cells(Painter *painter, const Colour *colours) {
  memset(painter->cells, 0, ((size_t)painter->mask + 1) * sizeof(ColourCell));
  painter->cell_count = 0;
  for (uint32_t literal = 0; literal < painter->literals; literal++) {
    ColourCell *cell = cell_of(painter, colours[literal]);
    cell->colour = colours[literal];
    painter->cell_count += cell->size++ == 0;
  }
  painter->work += CELL_WORK * painter->literals;
}

void paint_afresh(Painter *painter, Colour *colours) {
  const Problem *problem = painter->set->problem;
  memset(painter->sums, 0, painter->literals * sizeof *painter->sums);
  for (uint32_t at = 0; at < problem->starts[problem->count]; at++)
    painter->sums[problem->literals[at] / 2] = true;
  for (uint32_t literal = 0; literal < painter->literals; literal++)
    colours[literal] =
        painter->sums[literal / 2] ? blend(0, is_unit(problem, literal)) : blend(1, literal);
  count_cells(painter, colours);
}

void single_out(Painter *painter, Colour *colours, uint32_t literal) {
  colours[literal] = blend(colours[literal], 0);
  count_cells(painter, colours);
}

bool refine_once(Painter *painter, Colour *colours) {
  const Problem *problem = painter->set->problem;
  uint32_t *sums = painter->sums;
  memset(sums, 0, painter->literals * sizeof *sums);
  for (uint32_t i = 0; i < painter->set->count; i++) {
    const uint32_t nogood = painter->set->members[i];
    const uint16_t *first = problem->literals + problem->starts[nogood];
    const uint16_t *end = first + nogood_width(problem, nogood);
    Colour colour = 0;
    for (const uint16_t *literal = first; literal < end; literal++)
      colour += colours[*literal];
    colour = blend(colour, 1);
    for (const uint16_t *literal = first; literal < end; literal++)
      sums[*literal] += colour;
  }
  for (uint32_t even = 0; even < painter->literals; even += 2) {
    const Colour first = blend(colours[even], sums[even]);
    const Colour second = blend(colours[even + 1], sums[even + 1]);
    colours[even] = blend(first, second);
    colours[even + 1] = blend(second, first);
  }
  painter->work += problem->starts[problem->count];
  const uint32_t before = painter->cell_count;
  count_cells(painter, colours);
  return before < painter->cell_count && painter->cell_count < painter->literals;
}
