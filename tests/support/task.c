#include "tests/support/task.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "tests/support/support.h"

bool task_open(Task *task, const Formula *formula, const Request *request, Failure *failure) {
  *task =
      (Task){.request = *request, .tuning = request->tuning ? *request->tuning : DEFAULT_TUNING};
  const Lists *cubes = cubes_to_search(formula);
  const CubeWeights weights = even_weights(cubes->count);
  EXPECT((!request->settings || tuning_set(&task->tuning, request->settings, failure)) &&
             queue_create(&task->queue, cubes, &weights) &&
             cnf_create(&task->cnf, formula, NULL, failure) &&
             (request->goal != GOAL_COUNT || (task->queue.total = total_create("0", failure))),
         "%s", failure->message);
  if (request->goal == GOAL_LIST)
    task->queue.enumerator =
        enumerator_create(formula, &(Listing){request->receive, .receiver = request->receiver});
  const StrategyOptions options = {request->goal, request->repeatable, &task->tuning, NULL};
  return choice_make(&task->choice, &task->cnf, request->strategy, &options, failure);
}

void task_close(Task *task) {
  queue_free(&task->queue);
  choice_free(&task->choice);
  cnf_free(&task->cnf);
}

Search task_search(Task *task, Device *device, Monitor *monitor, Failure *failure) {
  return (Search){&task->choice,       device,  task->request.search,
                  task->request.proof, monitor, failure};
}

Answer search_alone(const Search *search, CubeQueue *queue, bool *model) {
  Lease lease = {0};
  const Answer answer = search_solve(search, queue, &lease, model);
  queue_leave(queue, &lease);
  return answer;
}

uint64_t task_models(Task *task) {
  if (task->queue.enumerator)
    return enumerator_count(task->queue.enumerator);
  const char *decimal = total_decimal(task->queue.total);
  errno = 0;
  const uint64_t models = strtoull(decimal, NULL, 10);
  EXPECT(errno == 0, "a count below 2^64");
  return models;
}

Answer search_once(const Formula *formula, const Request *request, Device *device, bool *model,
                   Stats *stats, Failure *failure) {
  Task task;
  Monitor monitor = monitor_make(NULL, device->units);
  Answer answer = ANSWER_UNKNOWN;
  if (task_open(&task, formula, request, failure)) {
    const Search search = task_search(&task, device, &monitor, failure);
    answer = search_alone(&search, &task.queue, model);
  }
  if (stats)
    *stats = monitor_read(&monitor);
  task_close(&task);
  return answer;
}

static void write_lists(FILE *file, const char *opening, const Lists *lists) {
  for (size_t i = 0; i < lists->length; i++)
    (void)fprintf(file, "%s%d%c", i == 0 || !lists->literals[i - 1] ? opening : "",
                  lists->literals[i], lists->literals[i] ? ' ' : '\n');
}

void write_formula(FILE *file, const Formula *formula) {
  if (formula->cubes.count)
    (void)fputs("p inccnf\n", file);
  else
    (void)fprintf(file, "p cnf %u %zu\n", formula->variables, formula->clauses.count);
  write_lists(file, "", &formula->clauses);
  write_lists(file, "a ", &formula->cubes);
  EXPECT(fflush(file) == 0, "the formula to be written");
}

static void ignore_notice(void *listener, bool detail, const char *line) {
  (void)listener, (void)detail, (void)line;
}

const Observer QUIET_OBSERVER = {.notice = ignore_notice};

void test_job_open(TestJob *test, const Formula *formula, JobOptions *options) {
  *test = (TestJob){fdopen(memfd_create("formula", 0), "w"), .machine = calloc(1, sizeof(Machine))};
  Failure failure = {0};
  EXPECT(test->file && test->machine && job_options_settle(options, &failure), "a job: %s",
         failure.message);
  write_formula(test->file, formula);
  (void)snprintf(test->path, sizeof test->path, "/proc/self/fd/%d", fileno(test->file));
  machine_init(test->machine, &options->placement);
  test->job = job_create(test->machine, options, test->path, &QUIET_OBSERVER);
  EXPECT(test->job && job_read(test->job, NULL, &failure), "%s", failure.message);
}

void test_job_close(TestJob *test) {
  job_destroy(test->job);
  device_close(&test->machine->gpus[0].device);
  free(test->machine);
  EXPECT(fclose(test->file) == 0, "the file to close");
}

Answer run_job(const Formula *formula, JobOptions options, bool *model, const char **engine,
               Failure *failure) {
  TestJob test;
  test_job_open(&test, formula, &options);
  const Result result = job_run(test.job, options.threads, NULL, NULL);
  const JobReport report = job_report(test.job);
  if (result.model) // iCNF loses the variables past the last that occurs
    memcpy(model, result.model, (report.formula->variables + 1) * sizeof *model);
  *engine = report.engine;
  *failure = result.failure;
  test_job_close(&test);
  return result.answer;
}
