// Words that hold many membranes: 32 bits in a GPU thread, and a vector register on the CPU.
//
// Bytes has an element for every byte, and Counts one for every 32 bits. A condition is a mask,
// with all bits set in the elements where it holds.
#ifndef KERNELS_PSYSTEM_WORDS_H
#define KERNELS_PSYSTEM_WORDS_H

#include "kernels/psystem/kernels.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "byte i of an element is read by shifting");

#ifdef __CUDACC__

typedef uint32_t Bytes;
typedef uint32_t Counts;

DEVICE_FN Bytes all_bytes(uint32_t value) { return value * 0x01010101U; }
DEVICE_FN Bytes where_byte(Bytes bytes, uint32_t value) {
  return __vcmpeq4(bytes, all_bytes(value));
}
DEVICE_FN Bytes where_top_bit(Bytes bytes) { return ptx_negative_bytes(bytes); }
// 0xff * 0x01010101 is -1, and the multiplier works beside the unit that makes the masks.
DEVICE_FN Bytes lower_where(Bytes mask, Bytes bytes) { return bytes + mask * 0x01010101U; }
DEVICE_FN Bytes raise_where(Bytes mask, Bytes bytes) { return bytes + (mask & 0x01010101U); }

DEVICE_FN Counts all_counts(uint32_t value) { return value; }
DEVICE_FN Counts where_count(Counts counts, uint32_t value) { return counts == value ? ~0U : 0; }
DEVICE_FN uint32_t count_at(Counts counts, uint32_t) { return counts; }
DEVICE_FN bool any_bit(Counts counts) { return counts != 0; }
DEVICE_FN uint32_t count_bits(Counts counts) { return count_ones(counts); }

DEVICE_FN Counts *warp_scratch(uint32_t rows) {
  return (Counts *)shared_memory + block_warp() * rows * WARP_SIZE;
}

#else

typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint32_t Counts __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int8_t SignedBytes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t Longs __attribute__((vector_size(VECTOR_BYTES)));

DEVICE_FN Bytes all_bytes(uint32_t value) { return (Bytes){0} + (uint8_t)value; }
DEVICE_FN Bytes where_byte(Bytes bytes, uint32_t value) { return (Bytes)(bytes == (uint8_t)value); }
DEVICE_FN Bytes where_top_bit(Bytes bytes) { return (Bytes)((SignedBytes)bytes < 0); }
DEVICE_FN Bytes lower_where(Bytes mask, Bytes bytes) { return bytes + mask; }
DEVICE_FN Bytes raise_where(Bytes mask, Bytes bytes) { return bytes - mask; }

DEVICE_FN Counts all_counts(uint32_t value) { return (Counts){0} + value; }
DEVICE_FN Counts where_count(Counts counts, uint32_t value) { return (Counts)(counts == value); }
DEVICE_FN uint32_t count_at(Counts counts, uint32_t element) { return counts[element]; }
DEVICE_FN bool any_bit(Counts counts) {
  uint64_t bits = 0;
  for (size_t i = 0; i < sizeof(Longs) / sizeof bits; i++)
    bits |= ((Longs)counts)[i];
  return bits != 0;
}
DEVICE_FN uint32_t count_bits(Counts counts) {
  int bits = 0;
  for (size_t i = 0; i < sizeof(Longs) / sizeof(uint64_t); i++)
    bits += __builtin_popcountll(((Longs)counts)[i]);
  return (uint32_t)bits;
}

DEVICE_FN Counts *warp_scratch(uint32_t rows) {
  static _Thread_local Counts scratch[SCRATCH_ROWS];
  INVARIANT(rows <= SCRATCH_ROWS);
  return (void)rows, scratch;
}

#endif

enum {
  WORD_BYTES = sizeof(Bytes),
  WORD_COUNTS = sizeof(Counts) / sizeof(uint32_t),
  SHEAF_BYTES = WARP_SIZE * sizeof(Bytes),
};

#define CHOOSE(mask, then, otherwise) (((mask) & (then)) | (~(mask) & (otherwise)))

// Memory is rows of one word for each lane of a warp. From a lane's word, this is its word so
// many rows on.
#define ROW(word, row) ((word)[(size_t)(row)*WARP_SIZE])

// Adds the models that a warp's lanes have found to the tally. A lane's greatest model is
// `common` with its `own` bits added; those of a lane without models are zero.
DEVICE_FN void tally_models(Tally *tally, uint64_t models, uint64_t common, uint32_t own) {
  enum { LOW_BITS = 24 }; // the sum is taken in two parts, each of which fits a word
  const uint64_t sum = ((uint64_t)warp_sum((uint32_t)(models >> LOW_BITS)) << LOW_BITS) +
                       warp_sum((uint32_t)models % (1U << LOW_BITS));
  const uint32_t greatest = warp_max(own);
  if (sum && lane_id() == 0) {
    grid_add(&tally->models, sum);
    grid_max(&tally->greatest_model, common | greatest);
  }
}

#endif
