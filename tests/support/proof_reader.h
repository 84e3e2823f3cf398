// The syntax that DRAT and LRAT have in common, with nothing optional. All give false if it is
// broken.
#ifndef TESTS_SUPPORT_PROOF_READER_H
#define TESTS_SUPPORT_PROOF_READER_H

#include "src/formula/formula.h"

typedef struct ProofReader {
  const uint8_t *next, *end;
  bool binary;
} ProofReader;

// A proof with a zero byte is taken for binary.
ProofReader proof_reader(const uint8_t *proof, size_t length);

bool read_number(ProofReader *reader, bool ends_step, int64_t *number);
bool read_kind(ProofReader *reader, bool *deletion);

// Replaces `list` by the numbers up to a zero, none of them beyond `most` either way.
bool read_list(ProofReader *reader, size_t most, bool ends_step, Lists *list);

#endif
