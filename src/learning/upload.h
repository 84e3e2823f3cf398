// Puts a formula on a device: its short clauses for all membranes to read, and the rest in the
// initial state. That has the empty cube and never evolves; a leased cube starts from a copy.
#ifndef SRC_LEARNING_UPLOAD_H
#define SRC_LEARNING_UPLOAD_H

#include "kernels/device/device_arena.h"
#include "src/learning/tables.h"

// The bytes that load_short_clauses takes at most.
size_t short_clause_bytes(const LearningTables *tables);

// A shortage shows in the arena.
void load_short_clauses(Learning *learning, const LearningTables *tables, DeviceArena *arena);
void load_initial_state(const Learning *learning, uint32_t slot, const LearningTables *tables,
                        DeviceArena *arena);

#endif
