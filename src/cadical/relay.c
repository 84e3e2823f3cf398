#include "src/cadical/relay.h"

#include <errno.h>

#include "base/array.h"
#include "base/keys.h"
#include "base/random.h"

typedef struct Relay {
  Drat *drat;
  const int32_t *outer;
  uint64_t *lasting; // the hashes of the clauses that are never deleted, in order
  size_t lasting_count;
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
  if (!deletion || !relay->lasting ||
      !bsearch(&relay->hash, relay->lasting, relay->lasting_count, sizeof(uint64_t), compare_keys))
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
  for (size_t i = 0; i < count && !relay->drat->error; i++)
    take_byte(relay, (uint8_t)bytes[i]);
  return (ssize_t)count;
}

static int release(void *cookie) {
  Relay *relay = cookie;
  free(relay->lasting);
  free(relay->clause);
  free(relay);
  return 0;
}

static bool list_lasting(Relay *relay, const Lists *clauses) {
  if (!(relay->lasting = calloc(clauses->count + 1, sizeof *relay->lasting)))
    return false;
  for (size_t i = 0; i < clauses->length; i++) {
    if (clauses->literals[i])
      relay->lasting[relay->lasting_count] += hash_literal(clauses->literals[i]);
    else
      relay->lasting_count++;
  }
  sort_keys(relay->lasting, relay->lasting_count);
  return true;
}

FILE *relay_open(Drat *drat, const Formula *formula, const int32_t *outer) {
  Relay *relay = malloc(sizeof *relay);
  if (!relay)
    return NULL;
  *relay = (Relay){.drat = drat, .outer = outer};
  const cookie_io_functions_t functions = {.write = take_bytes, .close = release};
  const bool ok = !formula->cubes.count || list_lasting(relay, &formula->clauses);
  FILE *stream = ok ? fopencookie(relay, "w", functions) : NULL;
  if (!stream)
    release(relay);
  return stream;
}
