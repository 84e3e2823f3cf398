// Takes the input for the end of a checkpoint's label, from `work` on, and seals it with the right
// digests, which chance would never meet. A count must then be refused, or go on to the label's
// models plus those of the cubes, and leave a file that gives the same again.
#include <inttypes.h>
#include <unistd.h>

#include "src/cubes/digest.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/support.h"
#include "tests/support/task.h"

// Of (1 2 3) (-1 4), under the cubes (1) and (-1 2).
enum { VARIABLES = 5, MODELS = 16 };
static const Lists CLAUSES = {(int32_t[]){1, 2, 3, 0, -1, 4, 0}, .length = 7, .count = 2},
                   CUBES = {(int32_t[]){1, 0, -1, 2, 0}, .length = 5, .count = 2};

static void write_sealed(const char *path, const char *tail) {
  char *text;
  const int length =
      asprintf(&text,
               "version %d\nkind checkpoint\nscope whole formula\nsplit 0\ntask 0\nvariables %d\n"
               "formula-digest %" PRIx64 "\ncubes 2\ncubes-digest %" PRIx64 "\n%s\n",
               strstr(tail, "\nshow ") ? 2 : 1, VARIABLES,
               digest_lists(digest_number(DIGEST_START, VARIABLES, sizeof(uint32_t)), &CLAUSES),
               digest_lists(DIGEST_START, &CUBES), tail);
  FILE *file = fopen(path, "w");
  assert(length > 0 && file);
  const uint64_t digest = digest_text(DIGEST_START, text, (size_t)length);
  for (char *rest = text; *rest;)
    (void)fprintf(file, "c " LABEL_MARK " %s\n", strsep(&rest, "\n"));
  (void)fprintf(file, "c " LABEL_MARK " end %016" PRIx64 "\n", digest);
  write_formula(file, &(Formula){VARIABLES, CLAUSES, .cubes = CUBES});
  (void)(fclose(file) == 0);
  free(text);
}

// The count modulo 2^64, or 0 if the file is refused.
static uint64_t go_on(const char *path) {
  static Machine machine;
  JobOptions options = default_job_options();
  options.count = true;
  options.checkpoint = path;
  options.threads = 1;
  options.placement.place = PLACE_CPU;
  options.memory = 4;
  Failure failure = {0};
  EXPECT(job_options_settle(&options, &failure), "%s", failure.message);
  machine_init(&machine, &options.placement);
  Job *job = job_create(&machine, &options, path, &QUIET_OBSERVER);
  uint64_t count = 0, earlier = 0;
  if (job_read(job, NULL, &failure)) {
    const Label *label = job_report(job).label;
    for (const char *digit = label->models; *digit; digit++)
      earlier = 10 * earlier + (uint64_t)(*digit - '0');
    const bool is_plain = !label->show && job_report(job).formula->cubes.count == CUBES.count;
    const Result result = job_run(job, 1, NULL, NULL);
    assert(result.models);
    for (const char *digit = result.models; *digit; digit++)
      count = 10 * count + (uint64_t)(*digit - '0');
    assert(count - earlier <= MODELS && (!is_plain || count - earlier == MODELS));
  } else {
    assert(failed(&failure));
  }
  job_destroy(job);
  return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *tail = input_text(data, size), path[40];
  (void)snprintf(path, sizeof path, "/dev/shm/fuzzed-%d.icnf", getpid());
  write_sealed(path, tail);
  const uint64_t count = go_on(path), again = go_on(path);
  assert(count == again);
  unlink(path);
  free(tail);
  return 0;
}
