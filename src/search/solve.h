// Works off a queue's cubes on one device.
#ifndef SRC_SEARCH_SOLVE_H
#define SRC_SEARCH_SOLVE_H

#include "base/answer.h"
#include "src/cubes/queue.h"
#include "src/search/search.h"

// ANSWER_SAT fills `model`. ANSWER_UNSAT says that this search has finished the queue's last cube:
// where all models are needed, the queue has them. A proof then derives the negation of each cube,
// once it is committed. The lease is enlisted once the device is ready, and the caller has it
// leave.
Answer search_solve(const Search *search, CubeQueue *queue, Lease *lease, bool *model);

#endif
