// One pass of a program over a warp's bit lanes.
//
// The assignments of a membrane's free inputs are numbered, with the input that is read first as
// the highest bit. A pass takes PASS_BIT_LANES consecutive ones.
#ifndef KERNELS_ENUMERATING_PASS_H
#define KERNELS_ENUMERATING_PASS_H

#include "kernels/enumerating/enumerating.h"
#include "kernels/simt/plane.h"

// A thread has several planes of each wire, which share the cost of decoding a cell.
enum { WIRE_PLANES = WARP_SIZE > 1 ? 2 : 4 };
typedef struct Wire {
  alignas(WARP_SIZE > 1 ? WIRE_PLANES * sizeof(Plane) : sizeof(Plane)) Plane planes[WIRE_PLANES];
} Wire;

enum { SLOT_BYTES = WARP_SIZE * sizeof(Wire), PASS_BIT_LANES = 8 * SLOT_BYTES };
static_assert(SLOT_BYTES / SLOT_PITCH < 256, "too much for entry_at");

// A program, set to work on one membrane.
typedef struct Execution {
  Program program;
  Wire *slots;         // this thread's part of slot 0
  Columns values;      // the membrane's, in slot 0
  uint64_t free, ones; // by input: those that the membrane leaves open, and makes true
  uint32_t free_count;
} Execution;

// For one lane of the warp.
DEVICE_FN void assign_literal(const Execution *run, uint32_t literal) {
  *column_word(run->values, literal / 32, 0) |= 1U << literal % 32;
}

DEVICE_FN Wire *slot_at(const Execution *run, uint32_t pair, uint32_t half) {
  INVARIANT((pair >> 16 * half & 0xffff) < run->program.slots * SLOT_PITCH);
  return (Wire *)entry_at(run->slots, pair, half, SLOT_BYTES / SLOT_PITCH);
}

// In one piece: nvcc would store each plane by itself, and those collide in shared memory's banks.
DEVICE_FN void wire_store(Wire *slot, Wire wire) {
#ifdef __CUDACC__
  static_assert(WIRE_PLANES == 2, "a thread's part of a wire is one long word");
  typedef uint64_t __attribute__((may_alias)) Word;
  *(Word *)slot = (uint64_t)wire.planes[1] << 32 | wire.planes[0];
#else
  *slot = wire;
#endif
}

DEVICE_FN Wire wire_all(uint32_t word) {
  Wire wire;
  UNROLLED_FOR(uint32_t i = 0; i < WIRE_PLANES; i++)
    wire.planes[i] = plane_all(word);
  return wire;
}

// The bit lane of the lowest bit of one of this thread's words.
DEVICE_FN uint32_t first_bit_lane(uint32_t plane, uint32_t word) {
  return 32 * ((lane_id() * WIRE_PLANES + plane) * THREAD_WORDS + word);
}

// One bit of the number of each bit lane's assignment, in the pass that starts at `first`.
DEVICE_FN Wire number_bit(uint64_t first, uint32_t bit) {
  if (UINT64_C(1) << bit >= PASS_BIT_LANES)
    return wire_all(0 - (uint32_t)(first >> bit & 1));
  if (bit < 5)
    return wire_all(~(UINT32_MAX / ((1U << (1U << bit)) + 1))); // 0xaaaaaaaa, 0xcccccccc, ...
  Wire wire;
  UNROLLED_FOR(uint32_t i = 0; i < WIRE_PLANES; i++) {
    uint32_t bit_lanes[THREAD_WORDS];
    UNROLLED_FOR(uint32_t word = 0; word < THREAD_WORDS; word++)
      bit_lanes[word] = first_bit_lane(i, word);
    wire.planes[i] = 0 - (plane_load(bit_lanes) >> bit & 1);
  }
  return wire;
}

DEVICE_FN void run_cell(const Execution *run, Cell cell) {
  Wire *slots[CELL_CARRY + 1];
  UNROLLED_FOR(uint32_t i = 0; i <= CELL_CARRY; i++)
    slots[i] = slot_at(run, cell.pairs[i / 2], i % 2);
  const Wire a = *slots[0], b = *slots[1], c = *slots[2];
  Wire sum, carry;
  UNROLLED_FOR(uint32_t i = 0; i < WIRE_PLANES; i++) {
    sum.planes[i] = a.planes[i] ^ b.planes[i] ^ c.planes[i];
    carry.planes[i] = majority(b.planes[i], c.planes[i], a.planes[i] ^ cell.flip);
  }
  if (slots[CELL_SUM] != run->slots)
    wire_store(slots[CELL_SUM], sum);
  if (slots[CELL_CARRY] != run->slots)
    wire_store(slots[CELL_CARRY], carry);
}

// Fails the bit lanes in which the wire, after the flip, is true. False if none is left.
DEVICE_FN bool forbid(Wire *alive, Wire wire, uint32_t flip) {
  Plane any = plane_all(0);
  UNROLLED_FOR(uint32_t i = 0; i < WIRE_PLANES; i++)
    any |= alive->planes[i] &= ~(wire.planes[i] ^ flip);
  return plane_any(any);
}

// Holds a wire to the membrane's value, if it has one. False if no bit lane is left.
DEVICE_FN bool run_wire(const Execution *run, Action action, bool record, Wire *alive) {
  Wire wire = *slot_at(run, action.from, 0);
  const bool is_true = has_bit(run->values.words, run->values.stride, action.literal);
  const bool is_false = has_bit(run->values.words, run->values.stride, action.literal ^ 1U);
  if (is_false && action.kind == ACTION_ONE_SIDED_WIRE)
    wire = wire_all(action.flip);
  if (action.to)
    *slot_at(run, action.to, 0) = wire;
  if (record) {
    uint32_t words[THREAD_WORDS];
    plane_store(words, wire.planes[0]);
    warp_sync();
    if (lane_id() == 0)
      assign_literal(run, action.literal ^ (~(words[0] ^ action.flip) & 1));
    warp_sync();
  }
  return !(is_true || is_false) || forbid(alive, wire, is_true ? ~action.flip : action.flip);
}

typedef struct Pass {
  Wire alive;
  bool failed;     // in every bit lane
  uint32_t unread; // free inputs, which then had no part in that
} Pass;

// Runs so many of the actions. With `record`, the membrane gets the first bit lane's wires.
DEVICE_FN Pass run_pass(const Execution *run, uint64_t first, uint32_t actions, bool record) {
  Pass pass = {wire_all(UINT32_MAX), false, run->free_count};
  uint64_t input = 1;
  uint32_t at = 0;
  Cell next = run->program.cells[0]; // fetched ahead, since a GPU has few warps to hide the wait
  for (uint32_t done = 0; done < actions && !pass.failed; done++) {
    const Action action = run->program.actions[done];
    while (at < action.cells) {
      const Cell cell = next;
      next = run->program.cells[++at];
      run_cell(run, cell);
    }
    if (action.kind == ACTION_INPUT) {
      *slot_at(run, action.to, 0) = run->free & input
                                        ? number_bit(first, --pass.unread)
                                        : wire_all(run->ones & input ? UINT32_MAX : 0);
      input *= 2;
    } else if (action.kind == ACTION_FORBID) {
      pass.failed = !forbid(&pass.alive, *slot_at(run, action.from, 0), action.flip);
    } else {
      pass.failed = !run_wire(run, action, record, &pass.alive);
    }
  }
  return pass;
}

DEVICE_FN uint32_t lowest_bit_lane(const Wire *alive) {
  uint32_t above = 0; // bit lanes from the lowest on
  UNROLLED_FOR(uint32_t i = 0; i < WIRE_PLANES; i++) {
    uint32_t words[THREAD_WORDS];
    plane_store(words, alive->planes[i]);
    for (uint32_t word = 0; word < THREAD_WORDS; word++)
      if (words[word])
        above = max_u32(above, PASS_BIT_LANES - first_bit_lane(i, word) - lowest_one(words[word]));
  }
  return PASS_BIT_LANES - warp_max(above);
}

#endif
