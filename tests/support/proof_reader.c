#include "tests/support/proof_reader.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/support.h"

ProofReader proof_reader(const uint8_t *proof, size_t length) {
  return (ProofReader){proof, proof + length, memchr(proof, 0, length) != NULL};
}

// Numbers too long for a literal count as malformed, and so does the end of the proof.
bool read_number(ProofReader *reader, bool ends_step, int64_t *number) {
  int64_t value = 0;
  const bool negative = !reader->binary && reader->next < reader->end && *reader->next == '-';
  reader->next += negative;
  for (uint32_t place = 0; reader->next < reader->end && place < (reader->binary ? 5 : 11);
       place++) {
    const uint8_t byte = *reader->next++;
    if (reader->binary) {
      value |= (int64_t)(byte & 127) << 7 * place;
      *number = value % 2 ? -(value / 2) : value / 2;
      if (byte < 128)
        return true;
    } else if (byte >= '0' && byte <= '9') {
      value = 10 * value + (byte - '0');
    } else {
      *number = negative ? -value : value;
      return place > 0 && byte == (value || !ends_step ? ' ' : '\n');
    }
  }
  return false;
}

bool read_kind(ProofReader *reader, bool *deletion) {
  if (reader->next == reader->end)
    return false;
  *deletion = *reader->next == 'd';
  if (reader->binary)
    return *reader->next++ == 'a' || *deletion;
  return !*deletion || (++reader->next < reader->end && *reader->next++ == ' ');
}

bool read_list(ProofReader *reader, size_t most, bool ends_step, Lists *list) {
  list->length = 0;
  for (int64_t number = 1; number;) {
    if (!read_number(reader, ends_step, &number) || (size_t)llabs(number) > most)
      return false;
    add_literal(list, (int32_t)number);
  }
  return true;
}
