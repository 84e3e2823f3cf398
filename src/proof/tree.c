#include "src/proof/tree.h"

#include <stdlib.h>

enum { NONE = 0 }; // no cell has this index
enum { FIRST_WORDS = 16 };
static_assert(16 * FIRST_WORDS > MOST_FINDINGS + 3, "a quarter of the table holds a step's cells");

typedef struct Node {
  uint32_t parent;
  uint32_t lemmas; // those after the first
  uint16_t decision, depth;
  uint16_t first_lemma;   // NEVER without any; most nodes then need no cell for their lemmas
  uint16_t sibling_lemma; // NEVER until one of its two children is refuted
} Node;

typedef struct Lemma {
  uint32_t next;
  uint32_t literal;
} Lemma;

// Nodes and lemmas share one table. Its vacant cells are taken in turn, round and round, so that
// neighbours in the tree stay neighbours in memory.
typedef union Cell {
  Node node;
  Lemma lemma;
  const int32_t *cube; // the parent of a root
} Cell;

typedef struct PathStop {
  uint32_t node;
  size_t end; // of its negated cube in the clause
} PathStop;

struct Tree {
  Drat *drat;
  Spelling *spellings; // by literal
  Cell *cells;
  uint64_t *vacant;       // a bit for each cell
  uint32_t words, cursor; // of `vacant`
  uint32_t taken;
  // The way down to the node in hand. A batch is in tree order, so the next one shares most of it.
  PathStop *path;
  uint32_t path_length;
  uint8_t *clause;
  size_t clause_capacity, most_added; // the bytes that a path and a lemma can add to a root's
  uint32_t *batch;                    // a copy of the nodes that tree_grow writes over
  uint32_t batch_capacity;
  bool out_of_memory;
};

Tree *tree_create(Drat *drat, const Shape *shape, const int32_t *outer) {
  Tree *tree = calloc(1, sizeof *tree);
  if (!tree)
    return NULL;
  tree->drat = drat;
  tree->most_added = ((size_t)shape->variables + 3) * DRAT_LITERAL_BYTES + DRAT_BLOCK;
  tree->spellings = calloc(2 * (size_t)shape->variables, sizeof *tree->spellings);
  tree->path = calloc(shape->variables, sizeof *tree->path);
  if (!tree->spellings || !tree->path) {
    tree_destroy(tree);
    return NULL;
  }
  for (uint32_t literal = 2; literal < 2 * shape->variables; literal++) {
    Spelling *spelling = &tree->spellings[literal];
    spelling->length = (uint32_t)drat_encode(drat->binary, outer[literal], spelling->bytes);
  }
  return tree;
}

void tree_destroy(Tree *tree) {
  if (!tree)
    return;
  drat_settle(tree->drat);
  free(tree->spellings);
  free(tree->cells);
  free(tree->vacant);
  free(tree->path);
  free(tree->clause);
  free(tree->batch);
  free(tree);
}

// Returns the array with its new size, or as it was with the shortage noted.
static void *resize(Tree *tree, void *array, size_t bytes) {
  void *resized = realloc(array, bytes);
  tree->out_of_memory |= !resized;
  return resized ? resized : array;
}

static void enlarge_table(Tree *tree) {
  const uint32_t words = tree->words + tree->words / 4 + FIRST_WORDS;
  tree->out_of_memory |= words > UINT32_MAX / 64;
  if (tree->out_of_memory)
    return;
  tree->cells = resize(tree, tree->cells, sizeof(Cell) * 64 * words);
  tree->vacant = resize(tree, tree->vacant, sizeof(uint64_t) * words);
  if (tree->out_of_memory)
    return;
  memset(tree->vacant + tree->words, 0xff, sizeof(uint64_t) * (words - tree->words));
  tree->vacant[0] &= ~(UINT64_C(1) << NONE);
  tree->words = words;
}

// Keeps a quarter of the table vacant, which is always enough for one membrane's step.
static bool reserve_cells(Tree *tree) {
  if (tree->taken >= 48 * tree->words)
    enlarge_table(tree);
  return !tree->out_of_memory;
}

static inline uint32_t take_cell(Tree *tree, Cell content) {
  uint32_t word = tree->cursor;
  while (!tree->vacant[word])
    word = word + 1 < tree->words ? word + 1 : 0;
  const uint32_t cell = 64 * word + (uint32_t)__builtin_ctzll(tree->vacant[word]);
  tree->vacant[word] &= tree->vacant[word] - 1;
  tree->cursor = word;
  tree->taken++;
  tree->cells[cell] = content;
  return cell;
}

static void give_cell(Tree *tree, uint32_t cell) {
  tree->vacant[cell / 64] |= UINT64_C(1) << cell % 64;
  tree->taken--;
}

static Node *node_at(const Tree *tree, uint32_t node) { return &tree->cells[node].node; }

// Writes the literal into the clause at `end`, and returns the new end.
static size_t spell(const Tree *tree, size_t end, uint32_t literal) {
  memcpy(tree->clause + end, tree->spellings[literal].bytes, DRAT_LITERAL_BYTES);
  return end + tree->spellings[literal].length;
}

static size_t spell_root(const Tree *tree, uint32_t root) {
  size_t end = 0;
  for (const int32_t *cube = tree->cells[node_at(tree, root)->parent].cube; *cube; cube++)
    end += drat_encode(tree->drat->binary, -*cube, tree->clause + end);
  return end;
}

// Puts the node's negated cube in the clause, and returns its end.
static size_t walk_to(Tree *tree, uint32_t node) {
  PathStop *path = tree->path;
  const uint32_t length = node_at(tree, node)->depth + 1U;
  uint32_t kept = length;
  for (; kept && (kept > tree->path_length || path[kept - 1].node != node); kept--) {
    path[kept - 1].node = node;
    node = node_at(tree, node)->parent;
  }
  for (uint32_t depth = kept; depth < length; depth++)
    path[depth].end =
        depth ? spell(tree, path[depth - 1].end, node_at(tree, path[depth].node)->decision ^ 1U)
              : spell_root(tree, path[0].node);
  tree->path_length = length;
  return path[length - 1].end;
}

static void remember_lemma(Tree *tree, uint32_t node, uint32_t literal) {
  Node *owner = node_at(tree, node);
  if (owner->first_lemma == NEVER)
    owner->first_lemma = (uint16_t)literal;
  else
    owner->lemmas = take_cell(tree, (Cell){.lemma = {owner->lemmas, literal}});
}

// The clause is the first `end` bytes of the one in hand, and the literal unless that is NEVER.
static inline void write_step(const Tree *tree, bool deletion, size_t end, uint32_t literal) {
  drat_step(tree->drat, deletion, tree->clause, end, &tree->spellings[literal]);
}

// `end` is that of the node's negated cube, which must be in hand.
static void add_finding(Tree *tree, uint32_t node, size_t end, Finding finding) {
  if (finding.cases == NEVER) {
    write_step(tree, false, end, finding.literal);
  } else {
    const size_t helper_end = spell(tree, end, finding.cases ^ 1U);
    write_step(tree, false, helper_end, finding.literal);
    write_step(tree, false, end, finding.literal);
    write_step(tree, true, helper_end, finding.literal);
  }
  remember_lemma(tree, node, finding.literal);
}

// Deletes the last node of the path, with its lemmas.
static void retreat(Tree *tree) {
  const PathStop stop = tree->path[--tree->path_length];
  const Node node = *node_at(tree, stop.node);
  if (node.sibling_lemma != NEVER)
    write_step(tree, true, stop.end, node.sibling_lemma);
  if (node.first_lemma != NEVER)
    write_step(tree, true, stop.end, node.first_lemma);
  for (uint32_t cell = node.lemmas; cell != NONE;) {
    const Lemma lemma = tree->cells[cell].lemma;
    write_step(tree, true, stop.end, lemma.literal);
    give_cell(tree, cell);
    cell = lemma.next;
  }
  give_cell(tree, stop.node);
}

// Only the highest ancestor that falls with the leaf needs a lemma: from its cube, the lemmas of
// the refuted siblings lead down to the leaf.
void tree_refute(Tree *tree, uint32_t node) {
  if (tree->out_of_memory)
    return;
  walk_to(tree, node);
  uint32_t depth = tree->path_length - 1;
  while (depth && node_at(tree, tree->path[depth - 1].node)->sibling_lemma != NEVER)
    depth--;
  const Node fallen = *node_at(tree, tree->path[depth].node);
  write_step(tree, false, tree->path[depth].end, NEVER);
  if (tree->path[depth].end == 0)
    return; // the empty clause ends the proof
  while (tree->path_length > depth)
    retreat(tree);
  if (depth)
    node_at(tree, fallen.parent)->sibling_lemma = fallen.decision ^ 1U;
  else
    give_cell(tree, fallen.parent);
}

uint32_t tree_plant(Tree *tree, const int32_t *cube) {
  size_t needed = tree->most_added;
  for (const int32_t *literal = cube; *literal; literal++)
    needed += DRAT_LITERAL_BYTES;
  if (needed > tree->clause_capacity)
    tree->clause = resize(tree, tree->clause, tree->clause_capacity = needed);
  if (!reserve_cells(tree))
    return NONE;
  return take_cell(tree, (Cell){.node.parent = take_cell(tree, (Cell){.cube = cube})});
}

static uint32_t add_child(Tree *tree, uint32_t parent, uint32_t decision) {
  const uint16_t depth = (uint16_t)(node_at(tree, parent)->depth + 1);
  return take_cell(
      tree, (Cell){.node = {.parent = parent, .decision = (uint16_t)decision, .depth = depth}});
}

// Returns the end of the children that it wrote.
static uint32_t *follow_fate(Tree *tree, uint32_t node, uint32_t fate, uint32_t *children) {
  const uint32_t decision = fate_literal(fate);
  if (fate_children(fate) == 2) {
    *children++ = add_child(tree, node, decision ^ 1);
    *children++ = add_child(tree, node, decision);
    return children;
  }
  if (decision != NEVER) // a side has failed, so the other holds
    add_finding(tree, node, walk_to(tree, node),
                (Finding){(uint16_t)(decision ^ !(fate & FATE_FIRST_CHILD)), NEVER});
  if (fate_children(fate))
    *children++ = node;
  else if (!(fate & FATE_SATISFIED))
    tree_refute(tree, node);
  return children;
}

void tree_grow(Tree *tree, uint32_t *nodes, uint32_t count, const uint32_t *fates,
               const Finding *findings) {
  if (count > tree->batch_capacity)
    tree->batch = resize(tree, tree->batch, (tree->batch_capacity = count) * sizeof *nodes);
  if (tree->out_of_memory)
    return;
  memcpy(tree->batch, nodes, count * sizeof *nodes);
  for (uint32_t slot = 0; slot < count && reserve_cells(tree); slot++) {
    for (uint32_t i = 0; i < fate_findings(fates[slot]); i++)
      add_finding(tree, tree->batch[slot], walk_to(tree, tree->batch[slot]),
                  findings[(size_t)slot * MOST_FINDINGS + i]);
    nodes = follow_fate(tree, tree->batch[slot], fates[slot], nodes);
  }
}

bool tree_sound(const Tree *tree, Failure *failure) {
  if (tree->out_of_memory)
    return fail(failure, "out of memory for the proof");
  return !tree->drat->error || drat_flush(tree->drat, failure);
}
