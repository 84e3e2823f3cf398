#include "src/cnf/exchange.h"

#include <pthread.h>

#include "base/array.h"
#include "base/map.h"

struct Exchange {
  size_t room;
  uint32_t peers;
  pthread_mutex_t lock; // of all below
  int32_t *log;         // for each clause the number of its giver, its literals and a zero
  size_t length, capacity;
  Arena arena;
  Map known; // by hash; two clauses with one hash cost only the second
  size_t count, max_count;
};

Exchange *exchange_create(size_t literals) {
  Exchange *exchange = malloc(sizeof *exchange);
  if (exchange)
    *exchange = (Exchange){.room = literals, .lock = PTHREAD_MUTEX_INITIALIZER};
  return exchange;
}

void exchange_destroy(Exchange *exchange) {
  if (!exchange)
    return;
  arena_release(&exchange->arena);
  free(exchange->log);
  free(exchange);
}

Peer exchange_join(Exchange *exchange) {
  return (Peer){exchange, (int32_t)__atomic_add_fetch(&exchange->peers, 1, __ATOMIC_RELAXED), 0};
}

uint32_t exchange_peers(const Exchange *exchange) {
  return __atomic_load_n(&exchange->peers, __ATOMIC_RELAXED);
}

bool exchange_has_news(const Peer *peer) {
  return peer->read < __atomic_load_n(&peer->exchange->length, __ATOMIC_RELAXED);
}

static uint64_t hash_clause(const int32_t *clause) {
  uint64_t hash = 0;
  for (; *clause; clause++)
    hash += hash64((uint32_t)*clause);
  return hash | 1;
}

static bool widen_map(Exchange *exchange) {
  enum { LEAST = 64 };
  Arena arena = {0};
  const size_t max_count = 2 * exchange->count + LEAST;
  const Map known = map_create(&arena, max_count);
  if (arena.exhausted)
    return false;
  for (size_t i = 0; i < exchange->known.size; i++)
    if (exchange->known.entries[i].key)
      map_at(&known, exchange->known.entries[i].key);
  arena_release(&exchange->arena);
  exchange->arena = arena;
  exchange->known = known;
  exchange->max_count = max_count;
  return true;
}

bool exchange_give(const Peer *peer, const int32_t *clause) {
  Exchange *exchange = peer->exchange;
  const size_t words = (size_t)(list_after(clause) - clause);
  const uint64_t hash = hash_clause(clause);
  pthread_mutex_lock(&exchange->lock);
  const size_t end = exchange->length + 1 + words;
  const bool is_taken = (words <= 2 || end - 2 * (exchange->count + 1) <= exchange->room) &&
                        (exchange->count < exchange->max_count || widen_map(exchange)) &&
                        !map_find(&exchange->known, hash)->key &&
                        ARRAY_RESERVE(exchange->log, exchange->capacity, end);
  if (is_taken) {
    map_at(&exchange->known, hash);
    exchange->count++;
    exchange->log[exchange->length] = peer->number;
    memcpy(exchange->log + exchange->length + 1, clause, words * sizeof *clause);
    __atomic_store_n(&exchange->length, end, __ATOMIC_RELAXED);
  }
  pthread_mutex_unlock(&exchange->lock);
  return is_taken;
}

bool exchange_take(Peer *peer, Lists *clauses) {
  Exchange *exchange = peer->exchange;
  bool ok = true;
  pthread_mutex_lock(&exchange->lock);
  while (ok && peer->read < exchange->length) {
    const int32_t *entry = exchange->log + peer->read;
    ok = *entry == peer->number || lists_add_list(clauses, entry + 1);
    peer->read = (size_t)(list_after(entry) - exchange->log);
  }
  pthread_mutex_unlock(&exchange->lock);
  return ok;
}
