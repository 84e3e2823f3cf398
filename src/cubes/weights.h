// How much of a search lies in each of a list of cubes, as a label records it. A search that was
// cut finer leaves small cubes in front of large ones, and its progress must remember that.
#ifndef SRC_CUBES_WEIGHTS_H
#define SRC_CUBES_WEIGHTS_H

#include <string.h>

#include "base/sizes.h"

enum { MAX_SPANS = 8 };

// Consecutive cubes that count the same.
typedef struct Span {
  size_t cubes;
  double work; // the fraction of the whole search in all of them
} Span;

typedef struct CubeWeights {
  uint32_t count;
  Span spans[MAX_SPANS]; // none is empty
} CubeWeights;

static inline CubeWeights even_weights(size_t cubes) { return (CubeWeights){1, {{cubes, 1}}}; }

static inline Span join_spans(Span a, Span b) { return (Span){a.cubes + b.cubes, a.work + b.work}; }

static inline Span weights_total(const CubeWeights *weights) {
  Span total = {0};
  for (uint32_t i = 0; i < weights->count; i++)
    total = join_spans(total, weights->spans[i]);
  return total;
}

// Without room for the span, the first two become one.
static inline void weights_append(CubeWeights *weights, Span span) {
  Span *spans = weights->spans;
  if (weights->count == MAX_SPANS) {
    spans[1] = join_spans(spans[0], spans[1]);
    memmove(spans, spans + 1, --weights->count * sizeof *spans);
  }
  spans[weights->count++] = span;
}

#endif
