// A block's tile of membranes as planes, and the way in and out.
//
// Membrane `i * words + w` of a tile is bit i of word w, so a row of the pool reads as 32 planes.
#ifndef KERNELS_SLICING_TILE_H
#define KERNELS_SLICING_TILE_H

#include "kernels/simt/plane.h"
#include "kernels/slicing/slicing.h"

// The planes that speak of whole membranes.
enum {
  STATE_ABSENT, // past the end of the batch
  STATE_RAW,
  STATE_PICKED,
  STATE_OPEN,                  // has an open clause
  STATE_DEAD,                  // two planes: that child has dissolved, or never was
  STATE_KEYS = STATE_DEAD + 2, // 32 planes: a word for each membrane, the key of its best variable
  STATES = STATE_KEYS + 32,
};

// A long clause's weight, in a code that is cheap to read (weigh.h); zero where it is closed.
enum { CODE_BITS = 4 };
typedef struct Code {
  alignas(16) alignas(Plane) Plane bits[CODE_BITS]; // a GPU thread reads it in one load
} Code;

// A short clause, or the rest of one, in registers.
enum { MAX_SHORT_QUADS = 2 };
typedef struct Record {
  alignas(16) Quad quads[MAX_SHORT_QUADS];
} Record;

// A sweep loads so many records of a list at once, and so reads a little past its end.
enum { SWEPT_TOGETHER = WARP_SIZE > 1 ? 4 : 1 };

HOST_DEVICE size_t list_quads(const Slicing *slicing) {
  return MAX_SHORT_QUADS * ((size_t)slicing->numbered + 32);
}

// Each warp has a ring in which it queues 32 records at a time, and takes off three.
enum { RING_RECORDS = 36 };

HOST_DEVICE size_t ring_quads(const Slicing *slicing) {
  return RING_RECORDS * (slicing->classes[6].count || slicing->classes[7].count ? 2U : 1U);
}

// What a tile has found out about the clauses of one class.
typedef struct ClassTotals {
  uint32_t count;     // of those that may be open
  float relevance;    // their sum
  uint32_t listed[2]; // hot and cold
} ClassTotals;

typedef struct Tile {
  // Where planes are narrower than a warp, its spare threads repeat the work of the first columns.
  // They store the same values to the same places: a race, but an intended one.
  uint32_t columns, column;
  // Two for each literal. Until the division: where it is true, and where it is false. From then
  // on: where it is true in the first child, and in the second.
  Plane *literals;
  Plane *states;
  ClassTotals *totals; // by class
  uint32_t *taken;     // the variables that warps have taken to weigh
  uint32_t *rarities;  // by literal (relevance.h)
  uint32_t *marks;     // a bit for each hot clause that may be open in some membrane
  // A list for each class: the marked clauses from its start, and the cold ones back from its end.
  // Short clauses are there in full, and long ones as ranges.
  Quad *lists;
  Quad *ring;  // this warp's
  Code *codes; // a blank, then by long clause
} Tile;

HOST_DEVICE size_t tile_planes(const Shape *shape) { return 4 * (size_t)shape->variables + STATES; }

// A tile has a part for shared memory, and one for global memory.
HOST_DEVICE size_t tile_shared_bytes(const Slicing *slicing, const Shape *shape, uint32_t columns,
                                     uint32_t warps) {
  const size_t words = CLASSES * sizeof(ClassTotals) / sizeof(uint32_t) + 1 +
                       2 * (size_t)shape->variables + slicing->numbered / 32;
  return round_up(tile_planes(shape) * columns * sizeof(Plane) +
                      sizeof(Quad) * ring_quads(slicing) * warps + words * sizeof(uint32_t),
                  LINE_BYTES);
}

HOST_DEVICE size_t tile_global_bytes(const Slicing *slicing, uint32_t columns) {
  return round_up(sizeof(Quad) * list_quads(slicing) +
                      sizeof(Code) * (slicing->classes[LONG_CLASS].count + 1) * columns,
                  LINE_BYTES);
}

DEVICE_FN Tile place_tile(const Slicing *slicing, const Shape *shape, uint32_t columns,
                          char *shared, char *global) {
  Tile tile;
  tile.columns = columns;
  tile.column = lane_id() % columns;
  tile.states = (Plane *)shared + tile.column;
  tile.literals = tile.states + (size_t)STATES * columns;
  Quad *const rings = (Quad *)((Plane *)shared + tile_planes(shape) * columns);
  tile.ring = rings + ring_quads(slicing) * block_warp();
  tile.totals = (ClassTotals *)(rings + ring_quads(slicing) * block_warps());
  tile.taken = (uint32_t *)(tile.totals + CLASSES);
  tile.rarities = tile.taken + 1;
  tile.marks = tile.rarities + 2 * (size_t)shape->variables;
  tile.lists = (Quad *)global;
  tile.codes = (Code *)(tile.lists + list_quads(slicing)) + tile.column;
  return tile;
}

DEVICE_FN Plane *literal_plane(const Tile *tile, uint32_t literal, uint32_t side) {
  return tile->literals + (2 * (size_t)literal + side) * tile->columns;
}

// The same for literal `i` of some quads, or for its negation.
DEVICE_FN Plane *quad_plane(const Tile *tile, const Quad *quads, uint32_t i, bool negated,
                            uint32_t side) {
  const uint32_t pair = quads[i / 4].pairs[i / 2 % 2] ^ (negated ? 0x20002U : 0);
  Plane *const first =
      (Plane *)entry_at(tile->literals, pair, i % 2, tile->columns * (uint32_t)sizeof(Plane));
  return first + (size_t)side * tile->columns;
}

DEVICE_FN Plane *state_plane(const Tile *tile, uint32_t state) {
  return tile->states + (size_t)state * tile->columns;
}

DEVICE_FN uint32_t tile_words(const Tile *tile) { return tile->columns * THREAD_WORDS; }

// The word of a plane that holds a membrane's bit, and that bit.
DEVICE_FN uint32_t *word_of(const Tile *tile, Plane *plane, uint32_t membrane) {
  return (uint32_t *)(plane - tile->column) + membrane % tile_words(tile);
}
DEVICE_FN uint32_t bit_of(const Tile *tile, uint32_t membrane) {
  return 1U << membrane / tile_words(tile);
}

DEVICE_FN bool in_state(const Tile *tile, uint32_t state, uint32_t membrane) {
  return *word_of(tile, state_plane(tile, state), membrane) & bit_of(tile, membrane);
}

DEVICE_FN void enter_state(const Tile *tile, uint32_t state, uint32_t membrane) {
  team_or(word_of(tile, state_plane(tile, state), membrane), bit_of(tile, membrane));
}

DEVICE_FN uint32_t shallow_pick_of(const Slicing *slicing, const Step *step, uint32_t slot) {
  return slicing->shallow.recursion.rounds ? ((const uint32_t *)step->slot_scratch)[slot] : 0;
}

// The key of a membrane's best variable: its merit, then the variable.
enum { KEY_VARIABLE_MASK = (1 << SLICING_VARIABLE_BITS) - 1 };
DEVICE_FN uint32_t *key_of(const Tile *tile, uint32_t membrane) {
  return (uint32_t *)(state_plane(tile, STATE_KEYS) - tile->column) + membrane;
}

DEVICE_FN void load_states(const Tile *tile, const Slicing *slicing, const Step *step,
                           uint32_t first) {
  BLOCK_EACH_BY_WARP(state, STATES) {
    *state_plane(tile, state) = plane_all(0);
  }
  BLOCK_EACH(i, CLASSES) {
    const ClassTotals none = {0, 0, {0, 0}};
    tile->totals[i] = none;
  }
  if (block_rank() == 0)
    *tile->taken = 0;
  block_sync();
  BLOCK_EACH(membrane, 32 * tile_words(tile)) {
    const uint32_t slot = first + membrane;
    if (slot >= step->count) {
      enter_state(tile, STATE_ABSENT, membrane);
    } else if (*column_word(step->batch, TAG_WORD, slot) & TAG_RAW) {
      enter_state(tile, STATE_RAW, membrane);
    } else if (shallow_pick_of(slicing, step, slot)) {
      enter_state(tile, STATE_PICKED, membrane);
      *key_of(tile, membrane) =
          KEY_VARIABLE_MASK + 1 + (shallow_pick_of(slicing, step, slot) & PICK_LITERAL) / 2;
    }
  }
  block_sync();
}

// In an absent membrane every literal is both true and false, which closes all clauses.
DEVICE_FN void load_tile(const Tile *tile, const Slicing *slicing, const Step *step,
                         uint32_t first) {
  load_states(tile, slicing, step, first);
  const Plane absent = *state_plane(tile, STATE_ABSENT);
  BLOCK_EACH_BY_WARP(word, step->shape.value_words) {
    const uint32_t *stored = value_word(step, word, first + tile->column);
    Plane rows[32];
    UNROLLED_FOR(uint32_t i = 0; i < 32; i++)
      rows[i] = plane_load(stored + (size_t)i * tile_words(tile));
    transpose(rows);
    UNROLLED_FOR(uint32_t i = 0; i < 32; i++) {
      const uint32_t literal = 32 * word + i;
      if (literal < 2 * step->shape.variables) {
        *literal_plane(tile, literal, 0) = rows[i] | absent;
        *literal_plane(tile, literal, 1) = rows[i ^ 1] | absent;
      }
    }
  }
  block_sync();
}

DEVICE_FN void store_children(const Tile *tile, const Step *step, uint32_t first) {
  BLOCK_EACH_BY_WARP(job, 2 * step->shape.value_words) {
    const uint32_t word = job / 2, child = job % 2;
    Plane rows[32];
    UNROLLED_FOR(uint32_t i = 0; i < 32; i++) {
      const uint32_t literal = 32 * word + i;
      rows[i] =
          literal < 2 * step->shape.variables ? *literal_plane(tile, literal, child) : plane_all(0);
    }
    transpose(rows);
    uint32_t *stored = child_word(step, child, word, first + tile->column);
    UNROLLED_FOR(uint32_t i = 0; i < 32; i++)
      plane_store(stored + (size_t)i * tile_words(tile), rows[i]);
  }
}

// A list holds records of so many literals each.
DEVICE_FN Record load_record(const Quad *list, uint32_t index, uint32_t literals) {
  if (literals > 4)
    return ((const Record *)list)[index];
  const Record record = {{list[index]}};
  return record;
}

DEVICE_FN void store_record(Quad *list, uint32_t index, uint32_t literals, Record record) {
  if (literals > 4)
    ((Record *)list)[index] = record;
  else
    list[index] = record.quads[0];
}

#endif
