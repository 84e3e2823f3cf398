// Goes through a problem's units and nogoods on the host.
#ifndef SRC_CNF_TRAVERSAL_H
#define SRC_CNF_TRAVERSAL_H

#include "src/cnf/problem.h"

static inline bool is_unit(const Problem *problem, uint32_t literal) {
  return problem->units[literal / 32] >> literal % 32 & 1;
}

// NOLINTBEGIN(bugprone-macro-parentheses): these declare the name that they are given

// These go in the parentheses of a `for`. The selection must be of all nogoods.
#define EACH_NOGOOD_WITH(nogood, selection, literal)                                          \
  uint32_t at_ = (selection)->starts[literal], nogood;                                        \
  at_ < (selection)->starts[(literal) + 1] && (nogood = (selection)->occurrences[at_], true); \
  at_++

#define EACH_LITERAL_OF(literal, problem, nogood)                                      \
  uint32_t in_ = (problem)->starts[nogood], literal;                                   \
  in_ < (problem)->starts[(nogood) + 1] && (literal = (problem)->literals[in_], true); \
  in_++

// NOLINTEND(bugprone-macro-parentheses)

#endif
