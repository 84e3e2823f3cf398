#include "src/cubes/overlap.h"

#include <stdlib.h>

typedef struct Cube {
  const int32_t *literals;
  size_t number;    // in the file, from 1
  size_t group_end; // for the first cube of a group that is yet to be told apart
} Cube;

// By literal, and all zero between uses.
typedef size_t *Marks;

static size_t *mark_of(Marks marks, int32_t literal) {
  return &marks[2 * (size_t)variable_of(literal) + (literal < 0)];
}

static void mark_cube(Marks marks, const int32_t *cube, size_t mark) {
  for (; *cube; cube++)
    *mark_of(marks, *cube) = mark;
}

static bool contradicts_marks(Marks marks, const int32_t *cube) {
  while (*cube && !*mark_of(marks, -*cube))
    cube++;
  return *cube != 0;
}

// A literal of the first cube whose variable all the others hold too, not all with its sign; or 0.
// A mark counts the cubes in a row that hold the variable, so a repeated literal adds nothing.
static int32_t find_decision(Marks marks, const Cube *cubes, size_t count) {
  mark_cube(marks, cubes[0].literals, 1);
  for (size_t i = 1; i < count; i++) {
    for (const int32_t *literal = cubes[i].literals; *literal; literal++) {
      size_t *same = mark_of(marks, *literal), *opposite = mark_of(marks, -*literal);
      if (*same == i || *opposite == i)
        *same = i + 1;
    }
  }
  int32_t decision = 0;
  for (const int32_t *literal = cubes[0].literals; *literal; literal++) {
    size_t *same = mark_of(marks, *literal), *opposite = mark_of(marks, -*literal);
    if (!decision && *opposite && max_size(*same, *opposite) == count)
      decision = *literal;
    *same = *opposite = 0;
  }
  return decision;
}

// Moves the cubes that hold the literal to the front, and returns how many they are.
static size_t partition(Cube *cubes, size_t count, int32_t decision) {
  size_t holders = 0;
  for (size_t i = 0; i < count; i++) {
    const Cube cube = cubes[i];
    const int32_t *literal = cube.literals;
    while (variable_of(*literal) != variable_of(decision))
      literal++;
    if (*literal == decision) {
      cubes[i] = cubes[holders];
      cubes[holders++] = cube;
    }
  }
  return holders;
}

static bool compare_pairs(Marks marks, const Cube *cubes, size_t count, Failure *failure) {
  for (size_t i = 1; i < count; i++) {
    mark_cube(marks, cubes[i].literals, 1);
    for (size_t j = 0; j < i; j++)
      if (!contradicts_marks(marks, cubes[j].literals))
        return fail(failure, "cubes %zu and %zu overlap, so a model could be counted twice",
                    min_size(cubes[i].number, cubes[j].number),
                    max_size(cubes[i].number, cubes[j].number));
    mark_cube(marks, cubes[i].literals, 0);
  }
  return true;
}

static bool tell_apart(Marks marks, Cube *cubes, size_t count, Failure *failure) {
  for (size_t first = 0, end = count; first < count;) {
    const int32_t decision = find_decision(marks, cubes + first, end - first);
    if (decision) {
      const size_t middle = first + partition(cubes + first, end - first, decision);
      cubes[middle].group_end = end;
      end = middle;
    } else if (compare_pairs(marks, cubes + first, end - first, failure)) {
      first = end;
      end = cubes[first].group_end;
    } else {
      return false;
    }
  }
  return true;
}

// Leaves out the cubes that contradict themselves: no assignment lies in them.
static size_t collect_cubes(Marks marks, const Lists *lists, Cube *cubes) {
  size_t count = 0;
  const int32_t *literals = lists->literals;
  for (size_t number = 1; number <= lists->count; number++, literals = list_after(literals)) {
    mark_cube(marks, literals, 1);
    if (!contradicts_marks(marks, literals))
      cubes[count++] = (Cube){.literals = literals, .number = number};
    mark_cube(marks, literals, 0);
  }
  return count;
}

bool cubes_disjoint(const Formula *formula, Failure *failure) {
  if (formula->cubes.count < 2)
    return true;
  Marks marks = calloc(2 * ((size_t)formula->variables + 1), sizeof *marks);
  Cube *cubes = calloc(formula->cubes.count + 1, sizeof *cubes);
  const bool disjoint =
      marks && cubes
          ? tell_apart(marks, cubes, collect_cubes(marks, &formula->cubes, cubes), failure)
          : fail(failure, "out of memory");
  free(marks);
  free(cubes);
  return disjoint;
}
