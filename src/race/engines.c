#include "src/race/engines.h"

#include "base/clock.h"

static const char ONE_THREAD[] = "CPU (1 thread)";

typedef struct SearchTurns {
  Entrant *entrant;
  Device *device;
  const SearchOptions *given;
} SearchTurns;

// The end of a step is where a search can pause, or change its number of threads.
static void after_step(void *listener, const StepTrace *step) {
  const SearchTurns *turns = listener;
  if (turns->given->trace)
    turns->given->trace(turns->given->listener, step);
  const uint32_t cores = entrant_cores(turns->entrant);
  if (!turns->device->is_gpu && cores > 0)
    thread_pool_limit(turns->device->threads, cores);
}

static Answer search(Entrant *entrant, Device *device) {
  const Engines *engines = entrant->context;
  SearchTurns turns = {entrant, device, &engines->options.search};
  SearchOptions options = engines->options.search;
  options.trace = after_step;
  options.listener = &turns;
  options.proof = entrant->proof;
  Census census;
  if (engines->options.count) {
    total_destroy(entrant->total);
    entrant->total = total_create("0", &entrant->failure);
    if (!entrant->total)
      return ANSWER_UNKNOWN;
    census = total_census(entrant->total);
    options.census = &census;
  }
  entrant_ready(entrant, device->name);
  return search_solve(engines->formula, device, &options, &entrant->meter, entrant->model,
                      &entrant->failure);
}

static Answer search_on(Entrant *entrant, Device *device, bool open) {
  const Answer answer = open ? search(entrant, device) : ANSWER_UNKNOWN;
  if (!open)
    entrant->failure = device->failure;
  device_close(device);
  return answer;
}

Answer engine_search_cpu(Entrant *entrant) {
  const Engines *engines = entrant->context;
  Device device;
  return search_on(entrant, &device, device_open_cpu(&device, engines->options.placement.threads));
}

Answer engine_search_gpu(Entrant *entrant) {
  const Engines *engines = entrant->context;
  Device device;
  return search_on(entrant, &device, device_open_gpu(&device, engines->options.placement.gpu));
}

#if HAVE_CADICAL

typedef struct CdclTurns {
  Entrant *entrant;
  double began;
  Stats figures;
} CdclTurns;

static void post_time(CdclTurns *turns, bool loaded) {
  const double elapsed = clock_seconds() - turns->began;
  if (loaded)
    turns->figures.seconds = elapsed - turns->figures.setup;
  else
    turns->figures.setup = elapsed;
  meter_post(&turns->entrant->meter, &turns->figures);
}

static bool cdcl_may_proceed(void *listener, bool loaded) {
  CdclTurns *turns = listener;
  post_time(turns, loaded);
  return entrant_cores(turns->entrant) > 0;
}

Answer engine_cdcl(Entrant *entrant) {
  Engines *engines = entrant->context;
  CdclTurns turns = {.entrant = entrant, .began = clock_seconds()};
  const CdclOptions options = {.seed = engines->options.seed,
                               .expected = engines->options.expected,
                               .proof = entrant->proof,
                               .proceed = cdcl_may_proceed,
                               .listener = &turns};
  entrant_ready(entrant, ONE_THREAD);
  const Answer answer =
      cdcl_solve(engines->formula, &options, &engines->cdcl, entrant->model, &entrant->failure);
  post_time(&turns, true);
  return answer;
}

#else

Answer engine_cdcl(Entrant *entrant) {
  fail(&entrant->failure, "this build has no CDCL engine: it needs CaDiCaL (libcadical-dev)");
  return ANSWER_UNKNOWN;
}

#endif

Answer engine_walk(Entrant *entrant) {
  Engines *engines = entrant->context;
  pthread_mutex_lock(&engines->tables_lock);
  if (!engines->tables)
    engines->tables = walk_tables_create(engines->formula, &entrant->meter, &entrant->failure);
  const WalkTables *tables = engines->tables;
  pthread_mutex_unlock(&engines->tables_lock);
  if (!tables)
    return ANSWER_UNKNOWN;
  entrant_ready(entrant, ONE_THREAD);
  return walk_solve(tables, entrant->seed, &entrant->meter, entrant->model, &entrant->failure);
}

void engines_free(Engines *engines) {
#if HAVE_CADICAL
  cdcl_destroy(engines->cdcl);
#endif
  walk_tables_destroy(engines->tables);
}
