// Takes the input for a command line, a word on each line. The lists that it accepts must be in
// range, and must mean the same when they are printed and read again.
#include "cli/options.h"

#include <math.h>

#include "src/formula/projection.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_WORDS = 32, VARIABLES = 300 };

static void check_settings(const Tuning *tuning) {
  const Settings settings = tuning_describe(tuning, false);
  Tuning again = DEFAULT_TUNING;
  const bool is_read = !settings.text[0] || tuning_set(&again, settings.text, &(Failure){0});
  assert(is_read);
  for (const TuningRow *row = TUNING_ROWS; row->name; row++) {
    const double value = tuning_get(tuning, row);
    assert(row->min <= value && value <= row->max);
    assert(fabs(tuning_get(&again, row) - value) <= 1e-14 * fabs(value));
  }
}

static void check_projection(const char *list) {
  Projection first, second = {0};
  char printed[4 * VARIABLES] = "";
  if (projection_parse(&first, list, VARIABLES, &(Failure){0})) {
    FILE *file = fmemopen(printed, sizeof printed, "w");
    projection_print(&first, file);
    const bool is_read =
        fclose(file) == 0 && projection_parse(&second, printed, VARIABLES, &(Failure){0});
    assert(is_read && projections_equal(&first, &second));
  }
  projection_free(&first);
  projection_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *text = input_text(data, size), *words[MAX_WORDS + 1] = {"pcudasat"};
  int count = 1;
  for (char *rest = text; rest && count < MAX_WORDS;)
    words[count++] = strsep(&rest, "\n");
  Options options;
  Failure failure = {0};
  const bool is_parsed = options_parse(&options, count, words, &failure);
  assert(is_parsed != failed(&failure));
  if (is_parsed) {
    assert(options.job.placement.gpu_count >= 1 && options.job.placement.gpu_count <= MAX_GPUS);
    check_settings(&options.job.tuning);
    if (options.job.project)
      check_projection(options.job.project);
  }
  free(text);
  return 0;
}
