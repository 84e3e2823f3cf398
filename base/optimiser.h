// Minimises a noisy function by a separable natural evolution strategy (Schaul, Glasmachers and
// Schmidhuber, 2011). It looks only at the ranks within a generation, so neither the scale of the
// losses nor a wild sample matters.
#ifndef BASE_OPTIMISER_H
#define BASE_OPTIMISER_H

#include "base/random.h"

enum { MAX_DIMENSIONS = 24, GENERATION_SIZE = 16 };

// Set all but the draws.
typedef struct Optimiser {
  uint32_t dimensions;
  double mean[MAX_DIMENSIONS], spread[MAX_DIMENSIONS];
  double least[MAX_DIMENSIONS], most[MAX_DIMENSIONS];
  double draws[GENERATION_SIZE][MAX_DIMENSIONS]; // standard normal
} Optimiser;

// A new generation. Its members come in mirrored pairs, which halves the noise of a step.
void optimiser_draw(Optimiser *optimiser, Random *random);
void optimiser_member(const Optimiser *optimiser, uint32_t member, double *point);

// Moves the mean towards the members of low loss, and adapts the spread.
void optimiser_learn(Optimiser *optimiser, const double losses[GENERATION_SIZE]);

#endif
