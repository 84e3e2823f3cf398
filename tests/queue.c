// Properties of the queue of cubes: devices come, take work from each other and are lost, and still
// each model comes once, and the proof holds.
#include <math.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/support/checker.h"
#include "tests/support/mock_gpu.h"
#include "tests/support/solving.h"

enum { DEVICES = 4 };

// Each but the first is started by the one before, at a step of that one's.
typedef struct Guest {
  Task *task;
  Device device;
  Lease lease;
  Monitor monitor;
  uint64_t invites_at;
  struct Guest *next;
  bool *model, started;
  atomic_bool ended;
  Answer answer;
  pthread_t thread;
} Guest;

static void *visit(void *argument);

// Waits until the next has cubes, or has found none to take, so that no clock decides whether it
// does.
static void invite(void *listener, const StepTrace *step) {
  const Guest *guest = listener;
  Guest *next = guest->next;
  if (!next || step->step != guest->invites_at)
    return;
  next->started = true;
  EXPECT(pthread_create(&next->thread, NULL, visit, next) == 0, "a thread");
  while (!next->ended && !monitor_read(&next->monitor).steps && !monitor_read(&next->monitor).idle)
    sched_yield();
}

static void *visit(void *argument) {
  Guest *guest = argument;
  Failure failure = {0};
  Search search = task_search(guest->task, &guest->device, &guest->monitor, &failure);
  search.options.trace = invite;
  search.options.listener = guest;
  guest->answer = search_solve(&search, &guest->task->queue, &guest->lease, guest->model);
  queue_leave(&guest->task->queue, &guest->lease);
  EXPECT(!failed(&failure) || strstr(failure.message, "fell off"), "%s", failure.message);
  if (guest->answer == ANSWER_SAT)
    queue_set_closed(&guest->task->queue, true);
  guest->ended = true;
  return NULL;
}

// The first device is never lost, and has the lowest rank. Adds those that have worked to
// `workers`.
static Answer search_together(Trial *trial, Task *task, uint32_t *workers) {
  Random *random = &trial->random;
  const Formula *formula = task->cnf.formula;
  Guest guests[DEVICES];
  for (uint32_t i = 0; i < DEVICES; i++) {
    guests[i] = (Guest){.task = task,
                        .lease.rank = i ? random_below(random, 2) : 0,
                        .monitor = monitor_make(NULL, 1),
                        .invites_at = 1 + random_below(random, 12),
                        .next = i + 1 < DEVICES ? &guests[i + 1] : NULL,
                        .model = calloc(formula->variables + 1, sizeof(bool))};
    mock_gpu_open(&guests[i].device, i,
                  i && random_below(random, 3) ? random_below(random, 90) : UINT64_MAX);
  }
  visit(guests);
  uint32_t models = 0, refutations = 0;
  for (Guest *guest = guests; guest < guests + DEVICES; guest++) {
    if (guest->started)
      pthread_join(guest->thread, NULL);
    EXPECT(guest->answer != ANSWER_SAT || formula_satisfied(formula, guest->model), "a true model");
    models += guest->answer == ANSWER_SAT;
    refutations += guest->answer == ANSWER_UNSAT;
    *workers += monitor_read(&guest->monitor).steps > 0;
    device_close(&guest->device);
    free(guest->model);
  }
  EXPECT(refutations == (models == 0), "one answer, not %u models and %u ends", models,
         refutations);
  EXPECT(models || fabs(task->queue.done - 1) < 1e-9, "all to be done, not %g", task->queue.done);
  return models ? ANSWER_SAT : ANSWER_UNSAT;
}

// Few roots and small batches make for many leases, and many steps in each.
static void open_task(Trial *trial, Task *task, const Formula *formula, Request request) {
  static const char *const SETTINGS[] = {"search.review=0,search.frontier=2",
                                         "search.review=0,search.frontier=9",
                                         "search.review=0.0001,search.frontier=40"};
  request.settings = SETTINGS[random_below(&trial->random, COUNT_OF(SETTINGS))];
  request.search.batch_limit = 2U << random_below(&trial->random, 5);
  Failure failure = {0};
  EXPECT(task_open(task, formula, &request, &failure), "%s", failure.message);
}

static void expect_handovers(const Trial *trial, uint32_t workers) {
  EXPECT(workers > trial->rounds * 3 / 2, "work for several devices, not for %u in all", workers);
}

static void counts_and_decides(Trial *trial) {
  uint32_t workers = 0, deciders = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula =
        uniform_formula(&trial->random, 36, 300 + random_below(&trial->random, 80), 4);
    const uint64_t expected = count_models(trial, &formula, &trial->options);
    Request request = trial->options;
    Task task;
    open_task(trial, &task, &formula, request);
    EXPECT((search_together(trial, &task, &deciders) == ANSWER_SAT) == (expected > 0), "round %u",
           round);
    task_close(&task);
    request.goal = GOAL_COUNT;
    open_task(trial, &task, &formula, request);
    search_together(trial, &task, &workers);
    EXPECT(task_models(&task) == expected, "the same count in round %u", round);
    task_close(&task);
    formula_free(&formula);
  }
  expect_handovers(trial, workers);
}

enum { LISTED_VARIABLES = 18 };

static void note_model(void *seen, const bool *model) {
  uint32_t assignment = 0;
  for (uint32_t variable = 1; variable <= LISTED_VARIABLES; variable++)
    assignment = 2 * assignment + model[variable];
  EXPECT(!((bool *)seen)[assignment], "a new model");
  ((bool *)seen)[assignment] = true;
}

static void lists_each_model_once(Trial *trial) {
  uint32_t workers = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula =
        uniform_formula(&trial->random, LISTED_VARIABLES, 70 + random_below(&trial->random, 50), 4);
    Request request = trial->options;
    request.goal = GOAL_LIST;
    request.receive = note_model;
    request.receiver = calloc(1 << LISTED_VARIABLES, sizeof(bool));
    Task task;
    open_task(trial, &task, &formula, request);
    search_together(trial, &task, &workers);
    EXPECT(task_models(&task) == count_models(trial, &formula, &trial->options), "round %u", round);
    task_close(&task);
    free(request.receiver);
    formula_free(&formula);
  }
  expect_handovers(trial, workers);
}

static void proves(Trial *trial) {
  uint32_t workers = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = unsatisfiable_formula(trial, 26, 780, 5);
    if (round % 2)
      add_random_cubes(&formula, &trial->random);
    const ProofFile file = {.descriptor = memfd_create("proof", 0), .binary = round % 3};
    Failure failure = {0};
    Request request = trial->options;
    request.goal = GOAL_PROVE;
    request.proof = stream_open(&file, false, 0, &failure);
    Task task;
    open_task(trial, &task, &formula, request);
    EXPECT(search_together(trial, &task, &workers) == ANSWER_UNSAT &&
               stream_commit(request.proof, &failure) && lseek(file.descriptor, 0, SEEK_SET) == 0,
           "a proof: %s", failure.message);
    size_t length;
    uint8_t *proof = read_all(file.descriptor, &length);
    const char *fault = proof_fault(&formula, proof, length);
    EXPECT(!fault, "proof %u to hold, but it has %s", round, fault);
    free(proof);
    stream_close(request.proof);
    close(file.descriptor);
    task_close(&task);
    formula_free(&formula);
  }
  expect_handovers(trial, workers);
}

static void count_model(void *count, const bool *model) {
  (void)model;
  ++*(uint64_t *)count;
}

// Millions of models from one unfinished cube are too many to remember.
static void keeps_a_cube_whose_models_are_forgotten(Trial *trial) {
  (void)trial;
  const Formula formula = {.variables = 22};
  const CubeWeights weights = even_weights(1);
  CubeQueue queue;
  uint64_t count = 0;
  EXPECT(queue_create(&queue, cubes_to_search(&formula), &weights), "memory");
  queue.enumerator = enumerator_create(&formula, &(Listing){count_model, .receiver = &count});
  Lease slow = {0}, quick = {.rank = 1};
  Lists cubes = {0};
  Failure failure = {0};
  queue_enlist(&queue, &slow);
  EXPECT(queue_lease(&queue, &slow, 1, 1, &cubes, &failure) == GRANT_CUBES &&
             queue_list(&queue, &slow, 0, (int8_t[23]){0}, NULL, &failure) && count == 1 << 22,
         "a list");
  queue_enlist(&queue, &quick);
  EXPECT(queue_lease(&queue, &quick, 1, 1, &cubes, &failure) == GRANT_NONE_YET, "the cube to stay");
  queue_leave(&queue, &slow);
  EXPECT(queue_lease(&queue, &quick, 1, 1, &cubes, &failure) == GRANT_CLOSED &&
             strstr(failure.message, "listed twice"),
         "a refusal, not '%s'", failure.message);
  queue_leave(&queue, &quick);
  queue_free(&queue);
  lists_free(&cubes);
}

// Cube i is the literal i + 1. Returns a bit for each that is unfinished.
static uint32_t unfinished_cubes(CubeQueue *queue) {
  Lists cubes = {0};
  CubeWeights weights;
  const char *models;
  EXPECT(queue_snapshot(queue, &cubes, &weights, &models), "memory");
  uint32_t bits = 0;
  for (size_t i = 0; i < cubes.count; i++)
    bits |= 1U << (cubes.literals[2 * i] - 1);
  lists_free(&cubes);
  return bits;
}

static void drops_what_a_rival_has_refuted(Trial *trial) {
  enum { CUBES = 12 };
  Random *random = &trial->random;
  Lists given = {0}, cubes = {0};
  for (int32_t literal = 1; literal <= CUBES; literal++)
    EXPECT(lists_add_list(&given, (int32_t[]){literal, 0}), "memory");
  for (uint32_t round = 0; round < trial->rounds; round++) {
    CubeQueue queue;
    Lease lease = {0};
    EXPECT(queue_create(&queue, &given, &(CubeWeights){3, {{5, 0.5}, {1, 0.2}, {6, 0.3}}}),
           "memory");
    queue_enlist(&queue, &lease);
    queue_lease(&queue, &lease, 1 + random_below(random, 5), 1, &cubes, &(Failure){0});
    const uint32_t leased = (1U << cubes.count) - 1;
    if (round % 2)
      queue_leave(&queue, &lease);
    for (uint32_t first = 0, end = CUBES; first < end;
         first += random_below(random, 4), end -= random_below(random, 2)) {
      queue_confine(&queue, first, end);
      const uint32_t needed = leased | ((1U << end) - (1U << first));
      const uint32_t left = unfinished_cubes(&queue);
      EXPECT((left & needed) == needed && __builtin_popcount(left & ~needed) <= 1 && queue.open,
             "cubes %#x, not %#x", needed, left);
    }
    queue_leave(&queue, &lease);
    queue_free(&queue);
  }
  lists_free(&given);
  lists_free(&cubes);
}

int main(int argc, char **argv) {
  static const Property properties[] = {
      PROPERTY(counts_and_decides), PROPERTY(lists_each_model_once), PROPERTY(proves),
      PROPERTY_UNDER(drops_what_a_rival_has_refuted, "auto"),
      PROPERTY_UNDER(keeps_a_cube_whose_models_are_forgotten, "auto")};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
