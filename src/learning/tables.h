// What learning works out about a formula on the host, once for all devices.
#ifndef SRC_LEARNING_TABLES_H
#define SRC_LEARNING_TABLES_H

#include "kernels/learning/learning.h"
#include "src/cnf/cnf.h"

typedef struct LearningTables {
  Cnf cnf;            // with its units propagated
  uint32_t variables; // padded
  Rows short_clauses; // by literal, the narrowest first
  uint32_t long_clauses, long_cells;
  float *activities; // to start with
} LearningTables;

// False on a shortage or a stop.
bool learning_tables_create(LearningTables *tables, const Cnf *cnf, Arena *arena, const Stop *stop);

#endif
