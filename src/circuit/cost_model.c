// Tells from random assignments how much of the enumeration the constraints will spare.
#include <math.h>

#include "base/random.h"
#include "src/circuit/aig.h"

// For each node so many words, with a bit for each assignment.
typedef struct Sample {
  uint64_t *bits;
  size_t words;
} Sample;

static uint64_t sample_word(Sample sample, uint32_t edge, uint32_t word) {
  return sample.bits[edge / 2 * sample.words + word] ^ (0 - (uint64_t)(edge % 2));
}

// The share of the sample that meets the constraints from `first` up to `end`; never quite none.
static double surviving_share(const Aig *aig, Sample sample, uint32_t first, uint32_t end) {
  uint32_t survivors = 0;
  for (uint32_t word = 0; word < sample.words; word++) {
    uint64_t failed = 0;
    for (uint32_t i = first; i < end; i++)
      failed |= sample_word(sample, aig->constraints[i], word);
    survivors += count_ones_64(~failed);
  }
  return fmax(survivors, 1) / (double)(64 * sample.words);
}

// Constraints that need the same inputs are sampled together, and such groups taken as independent.
double expected_assignments(const Aig *aig, uint32_t lane_inputs, const Tuning *tuning,
                            Arena *arena) {
  const size_t words = (size_t)tuning->circuit_sample_words;
  const Sample sample = {ARENA_TAKE(arena, aig->count * words, uint64_t), words};
  if (!sample.bits)
    return INFINITY;
  Random random = {0};
  for (uint32_t at = 1; at < aig->count; at++) {
    const Node *node = &aig->nodes[at];
    assert(node->kind == NODE_INPUT || node->kind == NODE_AND);
    for (uint32_t word = 0; word < sample.words; word++)
      sample.bits[at * words + word] = node->kind == NODE_INPUT
                                           ? random_bits(&random)
                                           : sample_word(sample, node->edges[0], word) &
                                                 sample_word(sample, node->edges[1], word);
  }
  uint64_t all = 0, read = 0;
  for (uint32_t i = 0; i < aig->constraint_count; i++)
    all |= aig->nodes[aig->constraints[i] / 2].support;
  double share = 1, assignments = 0;
  for (uint32_t first = 0, end = 0; end < aig->constraint_count; first = end) {
    read |= aig->nodes[aig->constraints[first] / 2].support;
    while (end < aig->constraint_count && !(aig->nodes[aig->constraints[end] / 2].support & ~read))
      end++;
    const uint32_t inputs = count_ones_64(read) + lane_inputs;
    assignments += ldexp(share, (int)min_u32(inputs, count_ones_64(all)));
    if (inputs >= count_ones_64(all))
      break;
    share *= surviving_share(aig, sample, first, end);
  }
  return fmax(assignments, 1);
}
