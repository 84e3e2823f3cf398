// Counts a component on the host, as sharpSAT does (Thurley, 2006): after each decision the rest
// falls into components, whose counts are multiplied and kept. It goes on only while that spares
// the membrane search many leaves.
#ifndef SRC_COUNT_COUNTER_H
#define SRC_COUNT_COUNTER_H

#include "base/tuning.h"
#include "src/count/component.h"

typedef struct Counter Counter;

// NULL without memory, and in a build without GMP.
Counter *counter_create(Finder *finder, const Tuning *tuning, const Stop *stop);
void counter_destroy(Counter *counter);

// The component's count over its shown variables, in decimal until the next call. NULL if it gave
// up, was stopped or lacks the memory. The finder's trail and stack are as they were.
const char *counter_count(Counter *counter, const Component *component);

#endif
