// Properties of the search under symmetry, on small formulas that are built to have some.
#include <stdlib.h>

#include "src/cnf/trail.h"
#include "src/symmetry/breaking.h"
#include "src/symmetry/clause_set.h"
#include "src/symmetry/group.h"
#include "src/symmetry/orbital.h"
#include "tests/support/solving.h"
#include "tests/support/tunings.h"

enum { VARIABLES = 11, ASSIGNMENTS = 1 << VARIABLES, MAX_GENERATORS = 3, LONGEST_ORBIT = 60 };

// A clause has a bit for each literal, and so has a permutation an entry: 2 * (variable - 1), plus
// one if it is negated. An assignment has a bit for each variable.
typedef struct Blueprint {
  uint32_t variables, generators;
  uint32_t images[MAX_GENERATORS][2 * VARIABLES];
} Blueprint;

// Cycles of one length on some of the variables, with no signs changed, a few or many.
static void draw_permutation(Random *random, uint32_t variables, uint32_t *image) {
  uint32_t order[VARIABLES] = {0};
  for (uint32_t i = 0; i < variables; i++) {
    const uint32_t other = random_below(random, i + 1);
    order[i] = order[other];
    order[other] = i;
  }
  const uint32_t length = 1 + random_below(random, 4), flips = random_below(random, 3);
  const uint32_t moved = random_below(random, 2) ? variables : random_below(random, variables + 1);
  for (uint32_t i = 0; i < variables; i++) {
    const uint32_t first = i - i % length;
    const uint32_t next = first + length <= moved ? first + (i + 1) % length : i;
    image[2 * order[i]] = 2 * order[next] + (random_below(random, 4) < flips);
    image[2 * order[i] + 1] = image[2 * order[i]] ^ 1;
  }
}

// The images of a random clause. 0 if there are too many.
static uint32_t draw_orbit(Random *random, const Blueprint *blueprint, uint32_t *orbit) {
  orbit[0] = 0;
  for (uint32_t left = random_below(random, 30) ? 2 + random_below(random, 4) : 1; left; left--)
    orbit[0] |= 1U << random_below(random, 2 * blueprint->variables);
  uint32_t size = 1;
  for (uint32_t next = 0; next < size * blueprint->generators; next++) {
    uint32_t clause = 0, known = 0;
    for (uint32_t literal = 0; literal < 2 * blueprint->variables; literal++)
      clause |= (orbit[next / blueprint->generators] >> literal & 1)
                << blueprint->images[next % blueprint->generators][literal];
    while (known < size && orbit[known] != clause)
      known++;
    if (known == LONGEST_ORBIT)
      return 0;
    orbit[known] = clause;
    size += known == size;
  }
  return size;
}

// Now and then with a literal twice, or twice over.
static void add_clause(Random *random, uint32_t clause, Lists *clauses) {
  do {
    for (int32_t literal = 0; literal < 2 * VARIABLES; literal++)
      for (bool due = clause >> literal & 1; due; due = !random_below(random, 20))
        add_literal(clauses, (1 + literal / 2) * (literal % 2 ? -1 : 1));
    add_literal(clauses, 0);
  } while (!random_below(random, 20));
}

// Gets orbits of clauses until few models are left, or none. Some lack a clause of an orbit.
static Formula symmetric_formula(Random *random) {
  Blueprint blueprint = {.variables = 3 + random_below(random, VARIABLES - 2),
                         .generators = 1 + random_below(random, MAX_GENERATORS)};
  for (uint32_t i = 0; i < blueprint.generators; i++)
    draw_permutation(random, blueprint.variables, blueprint.images[i]);
  Formula formula = {.variables = blueprint.variables};
  const uint64_t few = 1U << random_below(random, 6);
  for (uint32_t tries = 0; tries < 40 && count_by_brute_force(&formula) > few; tries++) {
    uint32_t orbit[LONGEST_ORBIT];
    for (uint32_t i = draw_orbit(random, &blueprint, orbit); i-- > 0;)
      if (random_below(random, 200))
        add_clause(random, orbit[i], &formula.clauses);
  }
  return formula;
}

static bool holds(uint32_t assignment, int32_t literal) {
  return (2 * assignment >> variable_of(literal) & 1) == (literal > 0);
}

static bool is_model(const Formula *formula, uint32_t assignment) {
  bool model[VARIABLES + 1] = {0};
  for (int32_t variable = 1; variable <= VARIABLES; variable++)
    model[variable] = holds(assignment, variable);
  return formula_satisfied(formula, model);
}

static uint32_t mirror(const Cnf *cnf, const uint16_t *image, uint32_t assignment) {
  uint32_t mirrored = assignment;
  for (uint32_t literal = 2; literal < 2 * cnf->variables; literal++) {
    const int32_t to = cnf->outer[image[literal]];
    if (to > 0 && holds(assignment, cnf->outer[literal]) != holds(assignment, to))
      mirrored ^= 1U << (to - 1);
  }
  return mirrored;
}

// Marks the models in the cubes, and all that the group makes of them. Returns their number.
static uint32_t count_reached(const Formula *formula, const Lists *cubes, const Cnf *cnf,
                              const Group *group) {
  Formula within = *formula;
  within.cubes = *cubes;
  bool reached[ASSIGNMENTS] = {0};
  uint32_t queue[ASSIGNMENTS], count = 0;
  for (uint32_t assignment = 0; assignment < 1U << formula->variables; assignment++) {
    reached[assignment] = is_model(&within, assignment);
    if (reached[assignment])
      queue[count++] = assignment;
  }
  for (uint32_t next = 0; next < count; next++) {
    for (uint32_t member = 0; member < group->count; member++) {
      const uint32_t image = mirror(cnf, symmetry_at(group, member), queue[next]);
      EXPECT(reached[image] || is_model(formula, image), "a symmetry to map models to models");
      if (!reached[image])
        queue[count++] = image;
      reached[image] = true;
    }
  }
  return count;
}

// Returns how many formulas were cut.
static uint32_t check_images(Trial *trial, bool any_tuning) {
  uint32_t cut = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = symmetric_formula(&trial->random);
    const uint32_t most = 1 + random_below(&trial->random, 40);
    const Tuning tuning = any_tuning ? random_tuning(&trial->random) : DEFAULT_TUNING;
    Cnf cnf;
    Group group;
    Lists cubes = {0};
    uint32_t generators;
    EXPECT(cnf_create(&cnf, &formula, NULL, &(Failure){0}) &&
               group_create(&group, &cnf, &tuning, &cnf.arena) &&
               find_generators(&group, &cnf.arena) &&
               cut_by_symmetry(&cnf, &tuning, most, &cubes, &generators),
           "memory");
    group_enlarge(&group);
    EXPECT(cubes.count <= most && (generators > 0) == (cubes.count > 0), "round %u", round);
    EXPECT(count_reached(&formula, &cubes, &cnf, &group) == count_by_brute_force(&formula),
           "round %u", round);
    cut += cubes.count > 0;
    lists_free(&cubes);
    cnf_free(&cnf);
    formula_free(&formula);
  }
  return cut;
}

static void keeps_an_image_of_each_model(Trial *trial) {
  EXPECT(check_images(trial, false) > trial->rounds / 2, "most formulas to be cut");
}

static void is_sound_under_any_tuning(Trial *trial) {
  EXPECT(check_images(trial, true) > trial->rounds / 50, "some formulas to be cut");
}

// A new variable is made true only where a clause demands it, and that clause comes before its use.
static bool is_leader(const Formula *breaking, uint32_t variables, uint32_t assignment) {
  bool *model = calloc(breaking->variables + 1, sizeof *model), ok = true;
  EXPECT(model, "memory");
  for (uint32_t variable = 1; variable <= variables; variable++)
    model[variable] = holds(assignment, (int32_t)variable);
  const int32_t *at = breaking->clauses.literals;
  for (size_t clause = 0; ok && clause < breaking->clauses.count; clause++, at++) {
    for (ok = false; *at; at++) {
      if (!ok && !at[1] && *at > (int32_t)variables)
        model[*at] = true;
      ok |= model[variable_of(*at)] == (*at > 0);
    }
  }
  free(model);
  return ok;
}

// A clause that no other is like spoils the symmetries, which are then found under guards.
static void breaking_leaves_a_model(Trial *trial) {
  uint32_t thinned[2] = {0};
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = symmetric_formula(&trial->random),
            breaking = {.variables = formula.variables};
    Tuning tuning = round % 8 ? DEFAULT_TUNING : random_tuning(&trial->random);
    const bool is_spoiled = round % 2;
    for (uint32_t left = is_spoiled ? 3 : 0; left--;)
      add_literal(&formula.clauses, left ? random_literal(&trial->random, formula.variables) : 0);
    tuning.breaking_guards = is_spoiled ? 1 : tuning.breaking_guards;
    Cnf cnf, propagated;
    uint32_t generators, models = 0, leaders = 0;
    EXPECT(cnf_create(&cnf, &formula, NULL, &(Failure){0}) &&
               cnf_simplify(&propagated, &cnf, &cnf.arena) &&
               break_symmetries(&propagated, &tuning, &breaking, &generators),
           "memory");
    for (uint32_t assignment = 0; assignment < 1U << formula.variables; assignment++) {
      if (!is_model(&formula, assignment))
        continue;
      models++;
      leaders += is_leader(&breaking, formula.variables, assignment);
    }
    EXPECT((leaders > 0) == (models > 0) && (generators || !breaking.clauses.count), "round %u",
           round);
    thinned[is_spoiled] += leaders < models;
    cnf_free(&cnf);
    formula_free(&breaking);
    formula_free(&formula);
  }
  EXPECT(min_u32(thinned[0], thinned[1]) > trial->rounds / 50, "models to go, not in %u and %u",
         thinned[0], thinned[1]);
}

// Interchangeable rows are sorted, whatever the numbering: with one true entry in each row and
// column of a square, one model is left.
static void breaking_sorts_rows(Trial *trial) {
  enum { SIDE = 3 };
  for (uint32_t round = 0; round < trial->rounds; round++) {
    uint32_t names[SIDE * SIDE], generators, leaders = 0;
    shuffle_order(&trial->random, names, SIDE * SIDE);
    Formula formula = {.variables = SIDE * SIDE}, breaking = formula;
    for (uint32_t at = 0; at < SIDE * SIDE; at++) {
      add_literal(&formula.clauses, 1 + (int32_t)names[at]);
      if (at % SIDE == SIDE - 1)
        add_literal(&formula.clauses, 0);
    }
    for (uint32_t at = 0; at < SIDE * SIDE; at++)
      for (uint32_t below = at + SIDE; below < SIDE * SIDE; below += SIDE)
        for (uint32_t i = 0; i < 3; i++)
          add_literal(&formula.clauses, i == 2 ? 0 : -1 - (int32_t)names[i ? at : below]);
    Cnf cnf;
    EXPECT(cnf_create(&cnf, &formula, NULL, &(Failure){0}) &&
               break_symmetries(&cnf, &DEFAULT_TUNING, &breaking, &generators),
           "memory");
    for (uint32_t assignment = 0; assignment < 1U << formula.variables; assignment++)
      leaders += is_model(&formula, assignment) && is_leader(&breaking, SIDE * SIDE, assignment);
    EXPECT(leaders == 1, "one model in round %u, not %u", round, leaders);
    cnf_free(&cnf);
    formula_free(&breaking);
    formula_free(&formula);
  }
}

// Colours all but rule these mistakes out, so only a test of the check itself can meet them.
static void refuses_false_symmetries(Trial *trial) {
  (void)trial;
  static const struct {
    int32_t moves[4][2]; // from and to
    bool is_symmetry;
  } cases[] = {{{{1, 2}, {-1, -2}, {2, 1}, {-2, -1}}, true},
               {{{4, -4}, {-4, 4}}, true},
               {{{1, -1}, {-1, 1}}, false},                   // loses a clause
               {{{3, 4}, {-3, -4}, {4, 3}, {-4, -3}}, false}, // loses a unit
               {{{1, 2}, {2, 1}}, false},                     // forgets the negations
               {{{4, 5}, {-4, -5}}, false}};                  // is no permutation
  int32_t clauses[] = {1, 2, 0, 3, 0, 4, -4, 5, 0};
  const Formula formula = {
      .variables = 5, .clauses = {.literals = clauses, .length = COUNT_OF(clauses), .count = 3}};
  Cnf cnf;
  ClauseSet set;
  EXPECT(cnf_create(&cnf, &formula, NULL, &(Failure){0}) &&
             clause_set_create(&set, &cnf, &cnf.arena),
         "memory");
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    uint16_t image[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    for (size_t move = 0; move < COUNT_OF(cases[i].moves) && cases[i].moves[move][0]; move++)
      image[inner_literal(&cnf, cases[i].moves[move][0])] =
          (uint16_t)inner_literal(&cnf, cases[i].moves[move][1]);
    EXPECT(is_symmetry(&set, image) == cases[i].is_symmetry, "case %zu", i);
  }
  cnf_free(&cnf);
}

static Request symmetric_options(Trial *trial) {
  Request options = trial->options;
  options.search.symmetry = true;
  options.search.batch_limit = 1 + random_below(&trial->random, 100);
  return options;
}

static void agrees_with_brute_force(Trial *trial) {
  uint32_t used[2] = {0}; // by the answer
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = symmetric_formula(&trial->random);
    const Request options = symmetric_options(trial);
    const bool expected = count_by_brute_force(&formula) > 0;
    EXPECT(solve(trial, &formula, &options).satisfiable == expected, "round %u", round);
    used[expected] += trial->stats.symmetries > 0;
    formula_free(&formula);
  }
  EXPECT(min_u32(used[0], used[1]) > trial->rounds / 10, "both answers, not %u and %u", used[0],
         used[1]);
}

static void spares_counts_and_cubes(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = symmetric_formula(&trial->random);
    const Request options = symmetric_options(trial);
    EXPECT(count_models(trial, &formula, &options) == count_by_brute_force(&formula), "round %u",
           round);
    for (uint32_t left = random_below(&trial->random, 4); left; left--)
      add_literal(&formula.cubes, random_literal(&trial->random, formula.variables));
    add_literal(&formula.cubes, 0);
    EXPECT(solve(trial, &formula, &options).satisfiable == (count_by_brute_force(&formula) > 0),
           "round %u", round);
    formula_free(&formula);
  }
}

static void resumes_to_the_same_answer(Trial *trial) {
  uint32_t stops = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = symmetric_formula(&trial->random);
    const bool expected = count_by_brute_force(&formula) > 0;
    Answer answer = ANSWER_UNKNOWN;
    for (uint64_t steps = 1; answer == ANSWER_UNKNOWN; steps++) {
      Request options = symmetric_options(trial);
      options.search.batch_limit = 2 + random_below(&trial->random, 3);
      CubeWeights weights = even_weights(cubes_to_search(&formula)->count);
      answer = search_for_steps(trial, &formula, options, steps, &weights, NULL);
      stops += trial->stats.symmetries && formula.cubes.length > 1;
    }
    EXPECT((answer == ANSWER_SAT) == expected, "round %u", round);
    formula_free(&formula);
  }
  EXPECT(stops > trial->rounds / 200, "stops below the cubes of a symmetry, not %u", stops);
}

int main(int argc, char **argv) {
  static const Property properties[] = {PROPERTY(keeps_an_image_of_each_model),
                                        PROPERTY(is_sound_under_any_tuning),
                                        PROPERTY(agrees_with_brute_force),
                                        PROPERTY(spares_counts_and_cubes),
                                        PROPERTY(refuses_false_symmetries),
                                        PROPERTY(resumes_to_the_same_answer),
                                        PROPERTY_UNDER(breaking_leaves_a_model, "auto"),
                                        PROPERTY_UNDER(breaking_sorts_rows, "auto")};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
