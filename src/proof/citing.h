// What a binary DRAT stream may hold besides, if it is to become LRAT and so reaches no file.
//
// Thousands of solvers keep millions of lemmas alive, too many to propagate over. So each of those
// has a number and cites the ones that it follows from, and no other lemma's check looks at it.
#ifndef SRC_PROOF_CITING_H
#define SRC_PROOF_CITING_H

#include "base/sizes.h"

// The first byte of a step, beside 'a' and 'd'. The other two have a Heading next.
enum {
  STEP_CITING = 'c', // then the numbers cited, as words, and an ordinary addition
  STEP_RELEASE = 'r' // deletes the lemma of that number
};

typedef struct Heading {
  uint32_t source, number; // each source, from 1 on, counts its own lemmas
  uint32_t citations;
  uint32_t is_visible; // lemmas may use it without citing it, as they may any unit
} Heading;

#endif
