#include "src/learning/upload.h"

#include <string.h>

enum { OTHERS = SHORT_WIDTH - 1 };

static size_t most_entries(const LearningTables *tables) {
  return rows_total(&tables->short_clauses) + 2 * (size_t)tables->cnf.variables;
}

size_t short_clause_bytes(const LearningTables *tables) {
  return (most_entries(tables) * OTHERS + 2 * (size_t)tables->cnf.variables + 1) * sizeof(uint32_t);
}

// A literal without a short clause gets one that is always satisfied.
void load_short_clauses(Learning *learning, const LearningTables *tables, DeviceArena *arena) {
  const uint32_t literals = 2 * tables->cnf.variables;
  Arena scratch = {0};
  uint32_t *starts = ARENA_TAKE(&scratch, literals + 1, uint32_t), count = 0;
  void *entries = arena_take(&scratch, most_entries(tables), OTHERS * learning->literal_bytes);
  for (uint32_t literal = 0; !scratch.exhausted && literal < literals; literal++) {
    for (EACH_IN_ROW(clause, &tables->short_clauses, literal)) {
      size_t at = (size_t)OTHERS * count++;
      for (EACH_IN_ROW(other, &tables->cnf.clauses, clause))
        if (other != literal)
          store_literal(learning->literal_bytes, entries, at++, other);
    }
    if (count == starts[literal])
      store_literal(learning->literal_bytes, entries, (size_t)OTHERS * count++, ALWAYS);
    starts[literal + 1] = count;
  }
  learning->short_starts = COPY_TO_DEVICE(arena, starts, literals + 1);
  learning->shorts =
      device_arena_copy(arena, entries, (size_t)count * OTHERS * learning->literal_bytes);
  arena_release(&scratch);
}

// Units and padding are assigned without being on the trail, since no clause holds them.
static void write_variables(const Learning *learning, const LearningTables *tables, char *slot) {
  const SlotLayout *layout = &learning->layout;
  uint8_t *values = (uint8_t *)slot + layout->values;
  for (uint32_t literal = 0; literal < 2 * learning->variables; literal++) {
    if (literal >= 2 * tables->cnf.variables)
      values[literal] = literal % 2 ? IS_TRUE : IS_FALSE;
    else if (cnf_is_unit(&tables->cnf, literal) || cnf_is_unit(&tables->cnf, literal ^ 1))
      values[literal] = cnf_is_unit(&tables->cnf, literal) ? IS_TRUE : IS_FALSE;
    else
      values[literal] = literal % 2 ? IS_LIKED : IS_OPEN;
  }
  memcpy(slot + layout->activities, tables->activities, learning->variables * sizeof(float));
  memcpy(slot + layout->split_scores, tables->activities, learning->variables * sizeof(float));
  memset(slot + layout->bounds, UINT8_MAX, learning->groups * sizeof(uint32_t));
}

// They are not watched yet: with a `clause_limit` of 0, each copy begins with a reduction.
static void write_long_clauses(const Learning *learning, const Rows *clauses, char *slot,
                               SolverState *state) {
  char *database = slot + learning->layout.databases[0];
  for (uint32_t clause = 0; clause < clauses->count; clause++) {
    const uint32_t width = row_length(clauses, clause);
    if (width <= SHORT_WIDTH)
      continue;
    const size_t start = (size_t)state->cells * CELL;
    store_literal(learning->literal_bytes, database, start + CLAUSE_SIZE, width);
    for (uint32_t i = 0; i < width; i++)
      store_literal(learning->literal_bytes, database, start + CLAUSE_HEAD + i,
                    row_items(clauses, clause)[i]);
    store_literal(learning->literal_bytes, slot + learning->layout.indices[0], state->clauses++,
                  state->cells);
    state->cells += cells_for(width, 0, learning->literal_bytes);
  }
}

void load_initial_state(const Learning *learning, uint32_t slot, const LearningTables *tables,
                        DeviceArena *arena) {
  const size_t bytes = learning->layout.databases[0] +
                       (1 + (size_t)tables->long_cells) * CELL * learning->literal_bytes;
  Arena scratch = {0};
  char *image = ARENA_TAKE(&scratch, bytes, char);
  arena->exhausted |= !image;
  if (image) {
    SolverState state = {.cells = 1,
                         .room = learning->rules.least_room,
                         .author = slot,
                         .import_width = learning->rules.import_width,
                         .bump = 1,
                         .vivify_bar = learning->rules.vivify > 0 ? SHORT_WIDTH : 0};
    write_variables(learning, tables, image);
    write_long_clauses(learning, &tables->cnf.clauses, image, &state);
    memcpy(image + offsetof(SlotHeader, state), &state, sizeof state);
    device_write(arena->device, slot_memory(learning, slot), image, bytes);
  }
  arena_release(&scratch);
}
