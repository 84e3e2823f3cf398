// A block's tile of membranes as planes, and the way in and out.
//
// Membrane `i * words + w` of a tile is bit i of word w, so a row of a rack reads as 32 planes.
#ifndef KERNELS_SLICING_TILE_H
#define KERNELS_SLICING_TILE_H

#include "kernels/plane.h"
#include "kernels/slicing/slicing.h"

// The planes that speak of whole membranes.
enum {
  STATE_ABSENT, // past the end of the batch
  STATE_RAW,
  STATE_OPEN,                  // has an open clause
  STATE_DEAD,                  // two planes: that child has dissolved, or never was
  STATE_KEYS = STATE_DEAD + 2, // 32 planes: a word for each membrane, the key of its best variable
  STATES = STATE_KEYS + 32,
};

// A long nogood's open width in binary, up to 15; zero where it is closed.
enum { WIDTH_BITS = 4 };
typedef struct OpenWidth {
  alignas(16) alignas(Plane) Plane bits[WIDTH_BITS]; // a GPU thread reads it in one load
} OpenWidth;

enum { MOST_SHORT_QUADS = 2 };

typedef struct Tile {
  // Where planes are narrower than a warp, its spare threads repeat the work of the first columns.
  // They store the same values to the same places: a race, but an intended one.
  uint32_t columns, column;
  // Two for each literal. Until the division: where it is true, and where it is false. From then
  // on: where it is true in the first child, and in the second.
  Plane *literals;
  Plane *states;
  uint32_t *counters;  // by class, its marked nogoods; at 0, the variables that warps have taken
  uint32_t *ever_open; // a bit for each literal that is not false in every membrane
  uint32_t *marks;     // a bit for each nogood that is open in some membrane
  Quad *marked;      // the same as a list for each class: short nogoods whole, long ones as ranges
  OpenWidth *widths; // by long nogood
} Tile;

ANYWHERE size_t tile_planes(const Shape *shape) { return 4 * (size_t)shape->variables + STATES; }

// A tile has a near part, for shared memory, and a far part.
ANYWHERE size_t tile_near_bytes(const Slicing *slicing, const Shape *shape, uint32_t columns) {
  const size_t words = CLASSES + shape->value_words + slicing->numbered / 32;
  return round_up(tile_planes(shape) * columns * sizeof(Plane) + words * sizeof(uint32_t),
                  LINE_BYTES);
}

ANYWHERE size_t tile_far_bytes(const Slicing *slicing, uint32_t columns) {
  return round_up(MOST_SHORT_QUADS * sizeof(Quad) * slicing->numbered +
                      sizeof(OpenWidth) * slicing->classes[LONG_CLASS].count * columns,
                  LINE_BYTES);
}

RULE Tile place_tile(const Slicing *slicing, const Shape *shape, uint32_t columns, char *near,
                     char *far) {
  Tile tile;
  tile.columns = columns;
  tile.column = warp_rank() % columns;
  tile.states = (Plane *)near + tile.column;
  tile.literals = tile.states + (size_t)STATES * columns;
  tile.counters = (uint32_t *)((Plane *)near + tile_planes(shape) * columns);
  tile.ever_open = tile.counters + CLASSES;
  tile.marks = tile.ever_open + shape->value_words;
  tile.marked = (Quad *)far;
  tile.widths =
      (OpenWidth *)(tile.marked + (size_t)MOST_SHORT_QUADS * slicing->numbered) + tile.column;
  return tile;
}

RULE Plane *literal_plane(const Tile *tile, uint32_t literal, uint32_t side) {
  return tile->literals + (2 * (size_t)literal + side) * tile->columns;
}

// The same for literal `i` of some quads, or for its negation.
RULE Plane *quad_plane(const Tile *tile, const Quad *quads, uint32_t i, bool negated,
                       uint32_t side) {
  const uint32_t pair = quads[i / 4].pairs[i / 2 % 2] ^ (negated ? 0x20002U : 0);
  Plane *const first =
      (Plane *)entry_at(tile->literals, pair, i % 2, tile->columns * (uint32_t)sizeof(Plane));
  return first + (size_t)side * tile->columns;
}

RULE Plane *state_plane(const Tile *tile, uint32_t state) {
  return tile->states + (size_t)state * tile->columns;
}

RULE uint32_t tile_words(const Tile *tile) { return tile->columns * PLANE_WORDS; }

// The word of a plane that holds a membrane's bit, and that bit.
RULE uint32_t *word_of(const Tile *tile, Plane *plane, uint32_t membrane) {
  return (uint32_t *)(plane - tile->column) + membrane % tile_words(tile);
}
RULE uint32_t bit_of(const Tile *tile, uint32_t membrane) {
  return 1U << membrane / tile_words(tile);
}

RULE bool in_state(const Tile *tile, uint32_t state, uint32_t membrane) {
  return *word_of(tile, state_plane(tile, state), membrane) & bit_of(tile, membrane);
}

RULE void enter_state(const Tile *tile, uint32_t state, uint32_t membrane) {
  team_or(word_of(tile, state_plane(tile, state), membrane), bit_of(tile, membrane));
}

// Shares the indices below `count` among the warps of the block.
#define WARPS_SHARE(i, count) for (uint32_t i = block_warp(); (i) < (count); (i) += block_warps())

RULE void load_states(const Tile *tile, const Step *step, uint32_t first) {
  WARPS_SHARE(state, STATES) {
    *state_plane(tile, state) = plane_all(0);
  }
  BLOCK_EACH(i, CLASSES) {
    tile->counters[i] = 0;
  }
  block_sync();
  BLOCK_EACH(membrane, 32 * tile_words(tile)) {
    if (first + membrane >= step->count)
      enter_state(tile, STATE_ABSENT, membrane);
    else if (*rack_word(step->batch, TAG_WORD, first + membrane) & TAG_RAW)
      enter_state(tile, STATE_RAW, membrane);
  }
  block_sync();
}

// In an absent membrane every literal is both true and false, which closes all nogoods.
RULE void load_tile(const Tile *tile, const Step *step, uint32_t first) {
  load_states(tile, step, first);
  const Plane absent = *state_plane(tile, STATE_ABSENT);
  WARPS_SHARE(word, step->shape.value_words) {
    const uint32_t *stored = value_word(step, word, first + tile->column);
    Plane rows[32];
    UNROLLED_FOR(uint32_t i = 0; i < 32; i++)
      rows[i] = plane_load(stored + (size_t)i * tile_words(tile));
    transpose(rows);
    uint32_t ever_open = 0;
    UNROLLED_FOR(uint32_t i = 0; i < 32; i++) {
      const uint32_t literal = 32 * word + i;
      if (literal < 2 * step->shape.variables) {
        *literal_plane(tile, literal, 0) = rows[i] | absent;
        *literal_plane(tile, literal, 1) = rows[i ^ 1] | absent;
        ever_open |= (uint32_t)plane_any(~(rows[i ^ 1] | absent)) << i;
      }
    }
    if (warp_rank() == 0)
      tile->ever_open[word] = ever_open;
  }
  block_sync();
}

RULE void store_children(const Tile *tile, const Step *step, uint32_t first) {
  WARPS_SHARE(job, 2 * step->shape.value_words) {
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

// A short nogood, or the rest of one, in registers.
typedef struct Record {
  Quad quads[MOST_SHORT_QUADS];
} Record;

RULE Record load_record(const Quad *records, uint32_t index, uint32_t literals) {
  Record record = {{{{0}}}};
  UNROLLED_FOR(uint32_t q = 0; q < quads_for(literals); q++)
    record.quads[q] = records[(size_t)index * quads_for(literals) + q];
  return record;
}

RULE bool has_bit(const uint32_t *bits, uint32_t index) {
  return bits[index / 32] >> index % 32 & 1;
}

#endif
