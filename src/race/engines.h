// Each engine in the form of an entrant's `solve`. The entrant's context is an Engines.
#ifndef SRC_RACE_ENGINES_H
#define SRC_RACE_ENGINES_H

#include "src/cadical/cdcl.h"
#include "src/race/entrant.h"
#include "src/race/race.h"
#include "src/walk/walk.h"

typedef struct Engines {
  const Formula *formula;
  RaceOptions options;
  Cdcl *cdcl;
  pthread_mutex_t tables_lock; // the first walk builds the tables, and the others wait for it
  WalkTables *tables;
} Engines;

Answer engine_search_cpu(Entrant *entrant);
Answer engine_search_gpu(Entrant *entrant);
Answer engine_cdcl(Entrant *entrant);
Answer engine_walk(Entrant *entrant);

// Frees what the engines left behind, once none is running.
void engines_free(Engines *engines);

#endif
