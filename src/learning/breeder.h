// Learning has no tree to sample, so it is tuned as it runs. The cubes are dealt among breeds with
// different habits, which are judged by how often their cubes dissolve. That suits only constants
// whose gain falls to the membrane that has them: vivifying, say, mostly helps the others.
#ifndef SRC_LEARNING_BREEDER_H
#define SRC_LEARNING_BREEDER_H

#include "base/optimiser.h"
#include "src/learning/scheduler.h"

typedef struct Breeder {
  const Scheduler *scheduler;
  Optimiser optimiser;
  Random random;
  uint64_t turns[BREEDS], refutations[BREEDS]; // in this generation
  HabitConstants found;                        // all 0 during the first
} Breeder;

// It tunes the constants that are at their defaults, or without `tunes` none.
void breeder_begin(Breeder *breeder, const Scheduler *scheduler, bool tunes);

// For the scheduler's orders, and for their results.
void breeder_deal(const Breeder *breeder);
void breeder_judge(Breeder *breeder);

#endif
