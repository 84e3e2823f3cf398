#include "src/cadical/relay.h"

#include <errno.h>
#include <stdlib.h>

typedef struct Relay {
  Drat *drat;
  Renumbering *to_file;
  const void *context;
  uint8_t kind;         // of the step in hand; 0 between steps
  uint32_t code, shift; // of the literal in hand
  uint8_t *clause;
  size_t length, capacity;
} Relay;

static void take_literal(Relay *relay) {
  if (relay->capacity - relay->length < DRAT_LITERAL_BYTES + DRAT_BLOCK) {
    relay->capacity *= 2;
    uint8_t *larger = realloc(relay->clause, relay->capacity);
    if (!larger) {
      relay->drat->error = ENOMEM;
      return;
    }
    relay->clause = larger;
  }
  const int32_t variable = (int32_t)relay->to_file(relay->context, relay->code / 2);
  relay->length += drat_encode(relay->drat->binary, relay->code % 2 ? -variable : variable,
                               relay->clause + relay->length);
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
  if (relay->code) {
    take_literal(relay);
  } else {
    drat_step(relay->drat, relay->kind == 'd', relay->clause, relay->length, &(const Spelling){0});
    relay->length = relay->kind = 0;
  }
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
  drat_settle(relay->drat);
  free(relay->clause);
  free(relay);
  return 0;
}

FILE *relay_open(Drat *drat, Renumbering *to_file, const void *context) {
  Relay *relay = malloc(sizeof *relay);
  if (!relay)
    return NULL;
  *relay = (Relay){.drat = drat, .to_file = to_file, .context = context};
  relay->clause = malloc(relay->capacity = DRAT_SLACK);
  const cookie_io_functions_t functions = {.write = take_bytes, .close = release};
  FILE *stream = relay->clause ? fopencookie(relay, "w", functions) : NULL;
  if (!stream)
    release(relay);
  return stream;
}
