#include "src/cadical/relay.h"

#include <errno.h>

#include "base/array.h"
#include "base/map.h"

typedef struct Relay {
  Drat *drat;
  const int32_t *outer;
  pthread_mutex_t *lock;
  Arena arena;
  Map lasting;          // the hashes of the clauses that are never deleted; may have no entries
  uint8_t kind;         // of the step in hand; 0 between steps
  uint32_t code, shift; // of the literal in hand
  uint64_t hash;        // of the clause in hand
  uint8_t *clause;
  size_t length, capacity;
} Relay;

// A clause's hash is the sum of these. Two clauses with one hash cost only a deletion.
static uint64_t hash_literal(int32_t literal) { return hash64((uint32_t)literal); }

static void take_literal(Relay *relay) {
  const int32_t variable = (int32_t)(relay->code / 2), own = relay->code % 2 ? -variable : variable;
  const int32_t literal = relay->outer ? relay->outer[relay->code] : own;
  relay->hash += hash_literal(literal);
  relay->length += drat_encode(relay->drat->binary, literal, relay->clause + relay->length);
}

static void take_step(Relay *relay) {
  const bool deletion = relay->kind == 'd';
  if (!deletion || !relay->lasting.entries || !map_find(&relay->lasting, relay->hash | 1)->key)
    drat_step(relay->drat, deletion, relay->clause, relay->length, &(const Spelling){0});
  relay->hash = relay->length = relay->kind = 0;
}

static void take_byte(Relay *relay, uint8_t byte) {
  if (!relay->kind) {
    relay->kind = byte;
    return;
  }
  relay->code |= (byte & 0x7fU) << relay->shift;
  relay->shift += 7;
  if (byte & 0x80)
    return;
  if (!ARRAY_RESERVE(relay->clause, relay->capacity, relay->length + DRAT_SLACK))
    relay->drat->error = ENOMEM;
  else if (relay->code)
    take_literal(relay);
  else
    take_step(relay);
  relay->code = relay->shift = 0;
}

static ssize_t take_bytes(void *cookie, const char *bytes, size_t count) {
  Relay *relay = cookie;
  if (relay->lock)
    pthread_mutex_lock(relay->lock);
  for (size_t i = 0; i < count && !relay->drat->error; i++)
    take_byte(relay, (uint8_t)bytes[i]);
  if (relay->lock)
    pthread_mutex_unlock(relay->lock);
  return (ssize_t)count;
}

static int release(void *cookie) {
  Relay *relay = cookie;
  arena_release(&relay->arena);
  free(relay->clause);
  free(relay);
  return 0;
}

static bool list_lasting(Relay *relay, const Lists *clauses) {
  relay->lasting = map_create(&relay->arena, clauses->count);
  uint64_t hash = 0;
  for (size_t i = 0; relay->lasting.entries && i < clauses->length; i++) {
    if (!clauses->literals[i])
      map_at(&relay->lasting, hash | 1);
    hash = clauses->literals[i] ? hash + hash_literal(clauses->literals[i]) : 0;
  }
  return relay->lasting.entries != NULL;
}

FILE *relay_open(Drat *drat, const Formula *formula, const int32_t *outer, pthread_mutex_t *lock) {
  Relay *relay = malloc(sizeof *relay);
  if (!relay)
    return NULL;
  *relay = (Relay){.drat = drat, .outer = outer, .lock = lock};
  const cookie_io_functions_t functions = {.write = take_bytes, .close = release};
  const bool ok = !(lock || formula->cubes.count) || list_lasting(relay, &formula->clauses);
  FILE *stream = ok ? fopencookie(relay, "w", functions) : NULL;
  if (!stream)
    release(relay);
  return stream;
}
