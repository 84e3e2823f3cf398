#include "src/learning/trade.h"

#include <string.h>

// The host's copy of some consecutive entries of the ring, which do not wrap around.
typedef struct Stretch {
  const Learning *learning;
  uint32_t first, count;
  uint8_t *literals;
} Stretch;

static size_t entry_bytes(const Learning *learning) {
  return (size_t)SHARED_WIDTH * learning->literal_bytes;
}

static uint8_t *in_ring(const Stretch *stretch) {
  return (uint8_t *)stretch->learning->ring + stretch->first * entry_bytes(stretch->learning);
}

// Host and device are both little-endian.
static uint8_t *literal_at(const Stretch *stretch, uint32_t entry, uint32_t place) {
  return stretch->literals +
         ((size_t)entry * SHARED_WIDTH + place) * stretch->learning->literal_bytes;
}

static void place_stretch(Stretch *stretch, uint32_t position, uint32_t most) {
  const uint32_t size = stretch->learning->ring_size;
  stretch->first = position & (size - 1);
  stretch->count = min_u32(most, size - stretch->first);
}

static void give_entry(const Peer *peer, const Stretch *stretch, uint32_t entry, const Cnf *cnf,
                       uint32_t width) {
  int32_t clause[SHARED_WIDTH + 1] = {0};
  for (uint32_t place = 0; place < SHARED_WIDTH; place++) {
    uint32_t literal = NEVER;
    memcpy(&literal, literal_at(stretch, entry, place), stretch->learning->literal_bytes);
    if (literal == NEVER)
      break;
    if (place == width || literal == ALWAYS)
      return;
    clause[place] = cnf->outer[literal];
  }
  if (clause[0])
    exchange_give(peer, clause);
}

// False if the clause is too long, or has a variable that the store lacks.
static bool put_entry(const Stretch *stretch, uint32_t entry, const int32_t *clause,
                      const Cnf *cnf) {
  memset(literal_at(stretch, entry, 0), 0, entry_bytes(stretch->learning));
  for (uint32_t place = 0; clause[place]; place++) {
    const uint32_t literal = inner_literal(cnf, clause[place]);
    if (place == SHARED_WIDTH || literal / 2 == 0)
      return false;
    memcpy(literal_at(stretch, entry, place), &literal, stretch->learning->literal_bytes);
  }
  return true;
}

// Readers look only half a ring back, so of more clauses the rest is dropped.
static void publish(Solvers *solvers, Stretch *stretch, const Lists *news, const Cnf *cnf,
                    ClauseOrigin *origins) {
  const Learning *learning = &solvers->learning;
  Device *device = solvers->arena.device;
  const int32_t *clause = news->literals, *const end = clause + news->length;
  for (uint32_t room = learning->ring_size / 2, count; room && clause < end; room -= count) {
    place_stretch(stretch, solvers->step.published, room);
    for (count = 0; count < stretch->count && clause < end; clause = list_after(clause)) {
      origins[count] = (ClauseOrigin){.author = UINT32_MAX}; // no slot's
      count += put_entry(stretch, count, clause, cnf);
    }
    if (!count)
      return;
    device_write(device, in_ring(stretch), stretch->literals, count * entry_bytes(learning));
    device_write(device, learning->origins + stretch->first, origins, count * sizeof *origins);
    solvers->step.published += count;
  }
}

bool trade_clauses(Trader *trader, Solvers *solvers, const Cnf *cnf, uint32_t width) {
  const Learning *learning = &solvers->learning;
  const uint32_t half = learning->ring_size / 2, published = solvers->step.published;
  Arena arena = {0};
  Stretch stretch = {learning, .literals = arena_reserve(&arena, half, entry_bytes(learning))};
  ClauseOrigin *origins = ARENA_RESERVE(&arena, half, ClauseOrigin);
  Lists news = {0};
  bool ok = !arena.exhausted && exchange_take(&trader->peer, &news);
  for (uint32_t left = min_u32(published - trader->seen, half); ok && left; left -= stretch.count) {
    place_stretch(&stretch, published - left, left);
    ok = device_read(solvers->arena.device, stretch.literals, in_ring(&stretch),
                     stretch.count * entry_bytes(learning));
    for (uint32_t entry = 0; ok && entry < stretch.count; entry++)
      give_entry(&trader->peer, &stretch, entry, cnf, width);
  }
  if (ok && news.count)
    publish(solvers, &stretch, &news, cnf, origins);
  trader->seen = solvers->step.published;
  lists_free(&news);
  arena_release(&arena);
  return ok;
}
