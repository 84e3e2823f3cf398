// The check that cubes do not overlap, on families too large to compare in pairs within its limit
// of work, and against such a comparison on smaller ones.
#include "src/cubes/overlap.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

enum { VARIABLES = 2000 };

typedef enum Shape { TREE, COMB, PINWHEELS } Shape;

typedef struct Grower {
  Random *random;
  Shape shape;
  bool shuffled; // the literals of each cube
  int32_t path[VARIABLES];
  Lists cubes;
} Grower;

static void add_path(Grower *grower, uint32_t depth) {
  for (uint32_t i = 0; i < depth; i++) {
    add_literal(&grower->cubes, grower->path[i]);
    int32_t *last = &grower->cubes.literals[grower->cubes.length - 1];
    int32_t *other = last - (grower->shuffled ? random_below(grower->random, i + 1) : 0);
    *last = *other;
    *other = grower->path[i];
  }
  add_literal(&grower->cubes, 0);
}

// The three arms of a pinwheel clash in pairs, but have no variable in common. Each level takes its
// variables from a range of its own.
// NOLINTNEXTLINE(misc-no-recursion): the depth is that of a cube
static void grow(Grower *grower, uint32_t depth, uint32_t leaves) {
  if (leaves == 1) {
    add_path(grower, depth);
  } else if (grower->shape == PINWHEELS && leaves >= 3) {
    const int32_t first = (int32_t)(30 * depth + 3 * random_below(grower->random, 10) + 1);
    for (uint32_t arm = 0; arm < 3; arm++) {
      grower->path[depth] = first + (int32_t)arm;
      grower->path[depth + 1] = -(first + (int32_t)(arm + 1) % 3);
      grow(grower, depth + 2, (leaves + arm) / 3);
    }
  } else {
    const bool tooth = grower->shape == COMB && leaves > 100;
    const uint32_t part = tooth ? 100 : (leaves + random_below(grower->random, leaves)) / 3;
    const uint32_t stride = grower->shape == COMB ? 1 : 30;
    grower->path[depth] = (int32_t)(stride * depth + random_below(grower->random, stride) + 1);
    grow(grower, depth + 1, max_u32(part, 1));
    grower->path[depth] *= -1;
    grow(grower, depth + 1, leaves - max_u32(part, 1));
  }
}

static Formula family(Random *random, Shape shape, bool shuffled, uint32_t leaves) {
  Grower grower = {.random = random, .shape = shape, .shuffled = shuffled};
  grow(&grower, 0, leaves);
  return (Formula){.variables = VARIABLES, .cubes = grower.cubes};
}

static bool clash(const int32_t *one, const int32_t *other) {
  for (; *one; one++)
    for (const int32_t *literal = other; *literal; literal++)
      if (*literal == -*one)
        return true;
  return false;
}

// One literal of a disjoint family is replaced, so only its cube can overlap another.
static void agrees_with_pairs(Random *random) {
  enum { ROUNDS = 150 };
  uint32_t disjoint = 0;
  for (uint32_t round = 0; round < ROUNDS; round++) {
    Formula formula = family(random, (Shape)(round % 3), round % 2, 2 + random_below(random, 4000));
    int32_t *literals = formula.cubes.literals;
    int32_t *changed = literals + random_below(random, (uint32_t)formula.cubes.length);
    changed -= *changed == 0;
    *changed = round % 5 == 0 ? *changed : random_literal(random, 40);
    while (changed > literals && changed[-1])
      changed--;
    bool expected = true;
    for (const int32_t *cube = literals; cube < literals + formula.cubes.length;
         cube = list_after(cube))
      expected = expected && (cube == changed || clash(cube, changed) || clash(changed, changed));
    Failure failure = {0};
    EXPECT(cubes_disjoint(&formula, NULL, &failure) == expected, "round %u", round);
    EXPECT(expected || strstr(failure.message, "counted twice"), "%s", failure.message);
    disjoint += expected;
    formula_free(&formula);
  }
  EXPECT(disjoint > ROUNDS / 10 && disjoint < ROUNDS * 9 / 10, "both, not %u", disjoint);
}

static void takes_large_families(Random *random) {
  Formula formulas[] = {family(random, TREE, true, 100000), family(random, COMB, false, 30000),
                        family(random, PINWHEELS, true, 100000)};
  for (size_t i = 0; i < COUNT_OF(formulas); i++) {
    Failure failure = {0};
    EXPECT(cubes_disjoint(&formulas[i], NULL, &failure), "family %zu: %s", i, failure.message);
    EXPECT(!cubes_disjoint(&formulas[i], &(Stop){.raised = true}, &failure) && !failed(&failure),
           "a stop is no failure");
    formula_free(&formulas[i]);
  }
}

// Without the order of the decisions, each tooth of a comb takes a look at all that is left.
static void gives_up_at_the_limit(Random *random) {
  Formula formula = family(random, COMB, true, 30000);
  Failure failure = {0};
  EXPECT(!cubes_disjoint(&formula, NULL, &failure) && strstr(failure.message, "limit"), "%s",
         failure.message);
  formula_free(&formula);
}

int main(void) {
  Random random = {1};
  agrees_with_pairs(&random);
  takes_large_families(&random);
  gives_up_at_the_limit(&random);
  return 0;
}
