// Decides what a step does. Vacant slots go to leased cubes first, then to the portfolio, and then
// to the children of the membranes that look hardest. The next in that order get ready to divide.
#ifndef SRC_LEARNING_SCHEDULER_H
#define SRC_LEARNING_SCHEDULER_H

#include "src/learning/cube_tree.h"
#include "src/learning/solvers.h"

enum { MAX_PORTFOLIO_ROOTS = 16 };

typedef struct Scheduler {
  Solvers *solvers;
  CubeTree *tree;
  const Cnf *cnf;
  const Tuning *tuning;
  uint32_t planted;     // of the cube tree's roots
  uint32_t dissolved;   // in the last step; as many are likely to in the next
  uint32_t vacancies;   // that the last orders have left
  uint32_t portfolio;   // the slots that it should have, beside one for each root; see regrowth.h
  uint32_t owed;        // those that it still lacks
  uint32_t seeds;       // that have been given out
  SolverResult *latest; // by slot
  uint32_t *vacant, *order, *keys;
  bool *in_cube; // by literal; all false between two uses
} Scheduler;

// Its memory goes with the solvers. False without memory.
bool scheduler_create(Scheduler *scheduler, Solvers *solvers, CubeTree *tree, const Cnf *cnf,
                      const Tuning *tuning);

// Vacates all slots, for a tree that has just been begun.
void scheduler_reset(Scheduler *scheduler);

// Fills the solvers' orders, and changes the cube tree to match. Returns the number of new cubes in
// `created`. False without memory.
bool schedule_step(Scheduler *scheduler, uint32_t *created);

#endif
