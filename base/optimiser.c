#include "base/optimiser.h"

#include <math.h>

static double uniform(Random *random) {
  return ldexp((double)(random_bits(random) >> 11) + 0.5, -53);
}

// By Box and Muller.
static double normal(Random *random) {
  const double radius = sqrt(-2 * log(uniform(random)));
  return radius * cos(2 * M_PI * uniform(random));
}

static double within_bounds(const Optimiser *optimiser, uint32_t i, double value) {
  return fmin(fmax(value, optimiser->least[i]), optimiser->most[i]);
}

void optimiser_draw(Optimiser *optimiser, Random *random) {
  for (uint32_t member = 0; member < GENERATION_SIZE; member++)
    for (uint32_t i = 0; i < optimiser->dimensions; i++)
      optimiser->draws[member][i] = member % 2 ? -optimiser->draws[member - 1][i] : normal(random);
}

void optimiser_member(const Optimiser *optimiser, uint32_t member, double *point) {
  for (uint32_t i = 0; i < optimiser->dimensions; i++)
    point[i] = within_bounds(
        optimiser, i, optimiser->mean[i] + optimiser->spread[i] * optimiser->draws[member][i]);
}

// They add up to zero, and only the better half's are above the least. Equals get the same.
static void rank_members(const double losses[GENERATION_SIZE], double utilities[GENERATION_SIZE]) {
  double sum = 0;
  for (uint32_t member = 0; member < GENERATION_SIZE; member++) {
    double rank = 0.5;
    for (uint32_t other = 0; other < GENERATION_SIZE; other++)
      rank += losses[other] < losses[member] ? 1 : losses[other] == losses[member] ? 0.5 : 0;
    sum += utilities[member] = fmax(log((GENERATION_SIZE / 2.0 + 1) / rank), 0);
  }
  for (uint32_t member = 0; member < GENERATION_SIZE; member++)
    utilities[member] = utilities[member] / sum - 1.0 / GENERATION_SIZE;
}

void optimiser_learn(Optimiser *optimiser, const double losses[GENERATION_SIZE]) {
  const double dimensions = optimiser->dimensions;
  const double spread_rate = (3 + log(dimensions)) / (5 * sqrt(dimensions));
  double utilities[GENERATION_SIZE];
  rank_members(losses, utilities);
  for (uint32_t i = 0; i < optimiser->dimensions; i++) {
    double shift = 0, widening = 0;
    for (uint32_t member = 0; member < GENERATION_SIZE; member++) {
      const double draw = optimiser->draws[member][i];
      shift += utilities[member] * draw;
      widening += utilities[member] * (draw * draw - 1);
    }
    optimiser->mean[i] =
        within_bounds(optimiser, i, optimiser->mean[i] + optimiser->spread[i] * shift);
    optimiser->spread[i] *= exp(spread_rate / 2 * widening);
  }
}
