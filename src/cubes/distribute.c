#include "src/cubes/distribute.h"

#include <stdlib.h>

#include "base/random.h"

typedef struct Card {
  const int32_t *cube;
  uint32_t share;
} Card;

// Back and forth, so that no share always gets the heaviest of a round.
static uint32_t share_of(size_t index, uint32_t count) {
  const uint32_t place = (uint32_t)(index % count);
  return index / count % 2 ? count - 1 - place : place;
}

bool distribute_cubes(const Lists *cubes, uint32_t count, Lists *shares) {
  Card *cards = calloc(cubes->count + 1, sizeof *cards);
  bool room = cards != NULL;
  Random random = {0};
  const int32_t *cube = cubes->literals;
  for (size_t i = 0; room && i < cubes->count; i++, cube = list_after(cube)) {
    const size_t other = random_bits(&random) % (i + 1);
    cards[i] = cards[other];
    cards[other] = (Card){cube, share_of(i, count)};
  }
  for (size_t i = 0; room && i < cubes->count; i++)
    room = lists_add_list(&shares[cards[i].share], cards[i].cube);
  free(cards);
  return room;
}
