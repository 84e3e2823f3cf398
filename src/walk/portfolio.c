#include "src/walk/portfolio.h"

#include <math.h>

static const Tuning *tuning_of(const Portfolio *portfolio) {
  return portfolio->populations->options->tuning;
}

bool portfolio_open(Portfolio *portfolio, Populations *populations) {
  *portfolio = (Portfolio){.populations = populations,
                           .tries = ARENA_TAKE(&populations->arena.host, populations->slots, Try)};
  return portfolio->tries != NULL;
}

// Transfer comes near only when its weights have settled, so by its first results it would starve.
static double rule_prior(const Tuning *tuning, WalkRule rule) {
  return rule == RULE_TRANSFER ? tuning->portfolio_transfer
         : rule == RULE_TABU   ? tuning->portfolio_tabu
                               : 1;
}

void portfolio_add(Portfolio *portfolio, const WalkVariant *variant) {
  const Tuning *tuning = tuning_of(portfolio);
  const bool is_first_best = suits_first_setting(variant, tuning);
  for (uint32_t i = portfolio->count; i < portfolio->populations->setting_count; i++) {
    const WalkRule rule = portfolio->populations->settings[i].rule;
    const double prior = !is_first_best          ? rule_prior(tuning, rule)
                         : i == portfolio->count ? 1
                                                 : tuning->portfolio_others;
    portfolio->standings[i] = (Standing){.prior = prior, .merit = -INFINITY, .fewest = UINT32_MAX};
  }
  portfolio->count = portfolio->populations->setting_count;
}

// The logarithm of a guess at how much likelier a model is than from other counts.
static double merit_of(const Tuning *tuning, uint32_t fewest) {
  const double falsified = fmax(fewest, 1);
  return -tuning->portfolio_power * log(falsified) - tuning->portfolio_slope * falsified;
}

static double add_logarithms(double a, double b) { return fmax(a, b) + log1p(exp(-fabs(a - b))); }

// By setting, the logarithm of its merit for each second, with the tries that are under way. Where
// all come equally near, leaving out the idle seconds shows which does so soonest.
static void rate_settings(const Portfolio *portfolio, double *rates) {
  const Populations *populations = portfolio->populations;
  for (uint32_t i = 0; i < portfolio->count; i++)
    rates[i] = portfolio->standings[i].merit;
  for (const Try *run = portfolio->tries; run < portfolio->tries + populations->slots; run++) {
    double *rate = &rates[run->task.setting];
    if (run->state != TRY_NONE && run->fewest < UINT32_MAX)
      *rate = add_logarithms(*rate, merit_of(tuning_of(portfolio), run->fewest));
  }
  for (uint32_t i = 0; i < portfolio->count; i++)
    if (portfolio->standings[i].seconds > 0)
      rates[i] -= log(portfolio->standings[i].seconds - portfolio->standings[i].idle_seconds);
}

// Shares 1 among the settings from `first` to `end`, and returns the fewest falsified clauses.
static uint32_t share_variant(Portfolio *portfolio, const double *rates, uint32_t first,
                              uint32_t end) {
  const Tuning *tuning = tuning_of(portfolio);
  Standing *standings = portfolio->standings;
  double best = -INFINITY, sum = 0;
  uint32_t fewest = UINT32_MAX;
  for (uint32_t i = first; i < end; i++) {
    best = fmax(best, rates[i]);
    fewest = min_u32(fewest, standings[i].fewest);
  }
  for (uint32_t i = first; i < end; i++) {
    const double promise =
        rates[i] > -INFINITY ? exp(tuning->portfolio_greed * (rates[i] - best)) : 1;
    standings[i].share = standings[i].prior * fmax(promise, tuning->portfolio_floor);
    sum += standings[i].share;
  }
  for (uint32_t i = first; i < end; i++)
    standings[i].share /= sum;
  return fewest;
}

// A fold may come near and yet have no model, so the folds compete only with each other, and lose
// time to the whole formula only if they stay farther away than that does.
static void share_time(Portfolio *portfolio) {
  const Tuning *tuning = tuning_of(portfolio);
  const Populations *populations = portfolio->populations;
  double rates[MAX_WALK_SETTINGS] = {0}, merits[MAX_WALK_VARIANTS] = {0}, folds = -INFINITY;
  rate_settings(portfolio, rates);
  for (uint32_t first = 0, end = 0; first < portfolio->count; first = end) {
    const uint32_t variant = populations->settings[first].variant;
    while (end < portfolio->count && populations->settings[end].variant == variant)
      end++;
    const uint32_t fewest = share_variant(portfolio, rates, first, end);
    merits[variant] = fewest == UINT32_MAX ? merits[0] : merit_of(tuning, fewest);
    folds = variant ? add_logarithms(folds, merits[variant]) : folds;
  }
  double sum = 0;
  for (uint32_t i = 0; i < portfolio->count; i++) {
    const uint32_t variant = populations->settings[i].variant;
    const double weight =
        fmax(exp(merits[variant] - fmax(folds, merits[0])), tuning->folding_floor);
    portfolio->standings[i].share *= variant ? tuning->folding_time * weight : 1;
    sum += portfolio->standings[i].share;
  }
  for (uint32_t i = 0; i < portfolio->count; i++)
    portfolio->standings[i].share /= sum;
}

static double turn_seconds(const Portfolio *portfolio, uint32_t setting) {
  const Tuning *tuning = tuning_of(portfolio);
  const Populations *populations = portfolio->populations;
  return populations->walking.variants[populations->settings[setting].variant].variables *
         (populations->arena.device->is_gpu ? tuning->portfolio_gpu_turn
                                            : tuning->portfolio_cpu_turn);
}

// The one that would be furthest behind its share after a turn, if the running tries go on for as
// long again as the walk has lasted.
static uint32_t neediest_setting(const Portfolio *portfolio) {
  const double age = portfolio->seconds / portfolio->active;
  uint32_t neediest = 0;
  double least = INFINITY;
  for (uint32_t i = 0; i < portfolio->count; i++) {
    const Standing *standing = &portfolio->standings[i];
    const double turn = turn_seconds(portfolio, i);
    const double had =
        (standing->seconds + standing->running * (age + turn) + turn) / standing->share;
    neediest = had < least ? i : neediest;
    least = fmin(had, least);
  }
  return neediest;
}

static void set_state(Portfolio *portfolio, Try *run, TryState state) {
  Standing *standing = &portfolio->standings[run->task.setting];
  standing->running += (uint32_t)((state == TRY_RUNNING) - (run->state == TRY_RUNNING));
  if (state == TRY_NONE && run->state != TRY_NONE && run->fewest < UINT32_MAX)
    standing->merit = add_logarithms(standing->merit, merit_of(tuning_of(portfolio), run->fewest));
  run->state = state;
}

// Under cubes, every other try on the whole formula keeps to the next of them. The others are free,
// and their model counts if it lies in any. As in Luby's sequence, some tries are far longer.
static void begin_try(Portfolio *portfolio, Try *run, uint32_t setting) {
  const Populations *populations = portfolio->populations;
  const uint32_t number = portfolio->standings[setting].tries++;
  const uint32_t round =
      number / (uint32_t)ceil(portfolio->standings[setting].share * portfolio->active) + 1;
  set_state(portfolio, run, TRY_NONE);
  *run = (Try){.task = {.slot = (uint32_t)(run - portfolio->tries),
                        .setting = setting,
                        .is_new = true,
                        .is_biased = number % 2 == 0},
               .fewest = UINT32_MAX,
               .turns = round & -round};
  if (populations->settings[setting].variant || populations->cube_count == 1)
    return;
  const uint64_t count = portfolio->plain_tries++;
  run->task.cube =
      count % 2 ? populations->cube_starts[1 + count / 2 % (populations->cube_count - 1)] : 0;
}

// A paused try of the setting; or else a vacant slot; or else the paused try of the least share.
static Try *find_slot(const Portfolio *portfolio, uint32_t setting) {
  Try *found = portfolio->tries;
  double least = INFINITY;
  for (Try *run = portfolio->tries; run < portfolio->tries + portfolio->populations->slots; run++) {
    const double worth = run->state == TRY_RUNNING ? INFINITY
                         : run->state == TRY_NONE  ? -1
                         : run->task.setting == setting
                             ? -2 - run->seconds
                             : portfolio->standings[run->task.setting].share;
    found = worth < least ? run : found;
    least = fmin(worth, least);
  }
  return found;
}

static Try *give_turn(Portfolio *portfolio) {
  const uint32_t setting = neediest_setting(portfolio);
  Try *run = find_slot(portfolio, setting);
  if (run->state == TRY_NONE || run->task.setting != setting)
    begin_try(portfolio, run, setting);
  set_state(portfolio, run, TRY_RUNNING);
  run->turn_end = run->seconds + turn_seconds(portfolio, setting);
  return run;
}

// Without a spare slot the try would be lost, so only a setting with far too many gives one up.
static bool should_yield(const Portfolio *portfolio, const Try *run) {
  const Standing *standing = &portfolio->standings[run->task.setting];
  return run->seconds >= run->turn_end && run->fewest < UINT32_MAX &&
         (portfolio->populations->slots > portfolio->active ||
          standing->running >
              1 + tuning_of(portfolio)->portfolio_excess * standing->share * portfolio->active);
}

static PopulationTask next_task(const Portfolio *portfolio, Try *run) {
  const Tuning *tuning = tuning_of(portfolio);
  const WalkSetting *setting = &portfolio->populations->settings[run->task.setting];
  const uint32_t variables = portfolio->populations->walking.variants[setting->variant].variables;
  PopulationTask task = run->task;
  run->task.is_new = false;
  if (run->undivided_flips >= tuning->walk_generation * variables) {
    task.divisions =
        min_u32((uint32_t)ceil(tuning->walk_division * setting->walkers), setting->walkers / 2);
    run->undivided_flips = 0;
  }
  return task;
}

// The tries that go on move to the first populations, and the other populations get new turns.
void portfolio_plan(Portfolio *portfolio) {
  Populations *populations = portfolio->populations;
  const uint32_t before = portfolio->active;
  uint32_t planned = 0;
  portfolio->active = populations->walking.populations;
  share_time(portfolio);
  for (uint32_t population = 0; population < before; population++) {
    Try *run = &portfolio->tries[populations->tasks[population].slot];
    if (run->state == TRY_RUNNING && (planned == portfolio->active || should_yield(portfolio, run)))
      set_state(portfolio, run, TRY_PAUSED);
    if (run->state == TRY_RUNNING)
      populations->tasks[planned++] = next_task(portfolio, run);
  }
  while (planned < portfolio->active)
    populations->tasks[planned++] = next_task(portfolio, give_turn(portfolio));
}

// A walker that weighs may also stall without flipping, so its time counts and not its flips.
static bool has_stalled(const Portfolio *portfolio, const Try *run) {
  const Tuning *tuning = tuning_of(portfolio);
  const double least =
      run->turns * tuning->portfolio_turns * turn_seconds(portfolio, run->task.setting);
  return run->fewest < UINT32_MAX &&
         run->seconds > fmax(tuning->portfolio_patience * run->record_seconds, least);
}

void portfolio_review(Portfolio *portfolio, double seconds) {
  const Populations *populations = portfolio->populations;
  for (uint32_t population = 0; population < portfolio->active; population++) {
    const PopulationResult *result = &populations->results[population];
    const PopulationTask *task = &populations->tasks[population];
    Standing *standing = &portfolio->standings[task->setting];
    Try *run = &portfolio->tries[task->slot];
    portfolio->seconds += seconds;
    standing->seconds += seconds;
    standing->idle_seconds +=
        run->fewest == standing->fewest && run->fewest < UINT32_MAX ? seconds : 0;
    if (result->fewest < standing->fewest)
      standing->idle_seconds = 0;
    standing->fewest = min_u32(standing->fewest, result->fewest);
    run->seconds += seconds;
    run->undivided_flips += (double)result->flips / populations->settings[task->setting].walkers;
    if (result->fewest < run->fewest) {
      run->fewest = result->fewest;
      run->record_seconds = run->seconds;
    }
    if (!run->fewest || has_stalled(portfolio, run))
      set_state(portfolio, run, TRY_NONE);
  }
}
