// Two cubes are disjoint if they clash: one holds a literal and the other its negation. Dividing
// the cubes by their sign of a variable settles all pairs that clash in it. Where no variable
// settles many, the pairs are compared, 64 at a time. In general this is the orthogonal vectors
// problem, for which nothing much better than quadratic time is known; hence the limit of work.
#include "src/cubes/overlap.h"

#include "base/array.h"

// The limit is in looks at a literal.
enum { BASE_LOOKS = 300000000, LOOKS_PER_LITERAL = 64, BLOCK_CUBES = 64 };
enum { POSITIVE, NEGATIVE, ABSENT, SIGNS };

typedef struct Cube {
  const int32_t *literals; // without those at the front that can no longer matter
  size_t number;           // in the file, from 1
} Cube;

typedef struct Group {
  Cube *cubes;
  size_t count;
} Group;

// Each cube of one group has yet to be told from each of the other, which may be the same group.
typedef struct Task {
  Group left, right;
} Task;

typedef struct Check {
  uint64_t *marks; // by literal, and all zero between uses
  Task *tasks;     // a stack
  size_t task_count, task_capacity;
  uint64_t looks, most_looks;
  const Stop *stop;
  Failure *failure;
} Check;

static uint64_t *mark_of(Check *check, int32_t literal) {
  check->looks++;
  return &check->marks[2 * (size_t)variable_of(literal) + (literal < 0)];
}

static void clear_marks(Check *check, Group group) {
  for (size_t i = 0; i < group.count; i++)
    for (const int32_t *literal = group.cubes[i].literals; *literal; literal++)
      *mark_of(check, *literal) = 0;
}

// Gives each cube of a block a bit in the marks of its literals.
static void mark_block(Check *check, Group block) {
  for (size_t i = 0; i < block.count; i++)
    for (const int32_t *literal = block.cubes[i].literals; *literal; literal++)
      *mark_of(check, *literal) |= UINT64_C(1) << i;
}

// Those of the marked cubes in `rivals` that the cube does not clash with.
static uint64_t overlapping(Check *check, Cube cube, uint64_t rivals) {
  for (const int32_t *literal = cube.literals; *literal && rivals; literal++)
    rivals &= ~*mark_of(check, -*literal);
  return rivals;
}

static bool may_go_on(const Check *check) {
  return !stop_requested(check->stop) &&
         (check->looks <= check->most_looks ||
          fail(check->failure,
               "cannot tell whether the cubes overlap within the limit of %d million steps and %d "
               "for each literal; a tree's decisions, in their order, need far fewer",
               BASE_LOOKS / 1000000, LOOKS_PER_LITERAL));
}

static bool compare_pairs(Check *check, Group few, Group many) {
  const bool same = few.cubes == many.cubes;
  for (size_t first = 0; first < few.count; first += BLOCK_CUBES) {
    const Group block = {few.cubes + first, min_size(BLOCK_CUBES, few.count - first)};
    mark_block(check, block);
    for (size_t i = same ? first + 1 : 0; i < many.count; i++) {
      const size_t rivals = same ? min_size(block.count, i - first) : block.count;
      const uint64_t found =
          overlapping(check, many.cubes[i], UINT64_MAX >> (BLOCK_CUBES - rivals));
      if (found) {
        const size_t one = block.cubes[__builtin_ctzll(found)].number, other = many.cubes[i].number;
        return fail(check->failure, "cubes %zu and %zu overlap, so a model could be counted twice",
                    min_size(one, other), max_size(one, other));
      }
    }
    clear_marks(check, block);
    if (!may_go_on(check))
      return false;
  }
  return true;
}

static void tally(Check *check, Group group, uint64_t unit) {
  for (size_t i = 0; i < group.count; i++)
    for (const int32_t *literal = group.cubes[i].literals; *literal; literal++)
      *mark_of(check, *literal) += unit;
}

// The variable in which most pairs clash, or 0 if comparing those would be as quick as dividing.
// A mark counts a literal's cubes: the left ones in its low half, and the right ones above.
static uint32_t best_variable(Check *check, Task task) {
  const bool same = task.left.cubes == task.right.cubes;
  const uint64_t right_unit = UINT64_C(1) << 32;
  const Group others = same ? (Group){0} : task.right;
  tally(check, task.left, same ? right_unit + 1 : 1);
  tally(check, others, right_unit);
  uint64_t most = BLOCK_CUBES * (task.left.count + task.right.count);
  uint32_t best = 0;
  for (size_t i = 0; i < task.left.count; i++) {
    for (const int32_t *literal = task.left.cubes[i].literals; *literal; literal++) {
      uint64_t *marks = mark_of(check, abs(*literal)); // of both signs
      const uint64_t pairs = marks[0] % right_unit * (marks[1] / right_unit) +
                             marks[1] % right_unit * (marks[0] / right_unit);
      marks[0] = marks[1] = 0;
      best = pairs > most ? variable_of(*literal) : best;
      most = max_size(most, pairs);
    }
  }
  clear_marks(check, others);
  return best;
}

// The variable that every cube starts with, as in the paths of a tree; or 0.
static uint32_t leading_variable(Group group) {
  const uint32_t variable = variable_of(*group.cubes[0].literals);
  for (size_t i = 1; i < group.count; i++)
    if (variable_of(*group.cubes[i].literals) != variable)
      return 0;
  return variable;
}

static void divide(Group group, uint32_t variable, Group parts[SIGNS]) {
  Cube *negative = group.cubes, *absent = group.cubes + group.count;
  for (Cube *next = group.cubes; next < absent;) {
    const Cube cube = *next;
    const int32_t *literal = cube.literals;
    while (*literal && variable_of(*literal) != variable)
      literal++;
    Cube *place = *literal > 0 ? negative++ : *literal < 0 ? next : --absent;
    *next = *place;
    *place = cube;
    next += *literal != 0;
  }
  parts[POSITIVE] = (Group){group.cubes, (size_t)(negative - group.cubes)};
  parts[NEGATIVE] = (Group){negative, (size_t)(absent - negative)};
  parts[ABSENT] = (Group){absent, (size_t)(group.cubes + group.count - absent)};
}

static bool push(Check *check, Group left, Group right) {
  if (left.count == 0 || right.count == 0 || (left.cubes == right.cubes && left.count == 1))
    return true;
  if (!ARRAY_RESERVE(check->tasks, check->task_capacity, check->task_count + 1))
    return fail(check->failure, "out of memory");
  check->tasks[check->task_count++] =
      left.count <= right.count ? (Task){left, right} : (Task){right, left};
  return true;
}

// A group's task with itself is the last to use its cubes, since it lies below the others on the
// stack. So it may drop their leading literal, which makes the time linear for a tree of any depth.
static bool settle(Check *check, Task task) {
  const bool same = task.left.cubes == task.right.cubes, large = task.left.count > BLOCK_CUBES;
  const uint32_t leading = same && large ? leading_variable(task.left) : 0;
  const uint32_t variable = leading || !large ? leading : best_variable(check, task);
  if (!variable)
    return compare_pairs(check, task.left, task.right);
  Group left[SIGNS], others[SIGNS];
  divide(task.left, variable, left);
  if (!same)
    divide(task.right, variable, others);
  const Group *right = same ? left : others;
  for (size_t i = 0; leading && i < task.left.count; i++)
    task.left.cubes[i].literals++;
  bool pushed = true;
  for (size_t sign = 0; sign < SIGNS; sign++)
    pushed = pushed && push(check, left[sign], right[sign]);
  for (size_t sign = 0; sign < ABSENT; sign++)
    pushed = pushed && push(check, left[sign], right[ABSENT]) &&
             (same || push(check, left[ABSENT], right[sign]));
  return pushed && may_go_on(check);
}

// Leaves out the cubes that contradict themselves: no assignment lies in them.
static bool push_all(Check *check, const Lists *lists, Cube *cubes) {
  Group all = {cubes, 0};
  const int32_t *literals = lists->literals;
  for (size_t number = 1; number <= lists->count; number++, literals = list_after(literals)) {
    const Group one = {&cubes[all.count], 1};
    *one.cubes = (Cube){literals, number};
    mark_block(check, one);
    all.count += overlapping(check, *one.cubes, 1);
    clear_marks(check, one);
    if (stop_polled(check->stop, number))
      return false;
  }
  return push(check, all, all);
}

bool cubes_disjoint(const Formula *formula, const Stop *stop, Failure *failure) {
  if (formula->cubes.count < 2)
    return true;
  Check check = {.marks = calloc(2 * ((size_t)formula->variables + 1), sizeof *check.marks),
                 .most_looks = BASE_LOOKS + LOOKS_PER_LITERAL * formula->cubes.length,
                 .stop = stop,
                 .failure = failure};
  Cube *cubes = calloc(formula->cubes.count, sizeof *cubes);
  bool disjoint = check.marks && cubes ? push_all(&check, &formula->cubes, cubes)
                                       : fail(failure, "out of memory");
  while (disjoint && check.task_count > 0)
    disjoint = settle(&check, check.tasks[--check.task_count]);
  free(check.marks);
  free(check.tasks);
  free(cubes);
  return disjoint;
}
