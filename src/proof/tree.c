#include "src/proof/tree.h"

#include <errno.h>

#include "base/array.h"
#include "src/formula/formula.h"
#include "src/proof/backlog.h"

// A node is two words of the backlog. Its offspring are its children's nodes, then its lemmas.
enum { NODE_FATE, NODE_OFFSPRING, NODE_WORDS };
enum { MAX_OFFSPRING_WORDS = 2 * NODE_WORDS + MAX_LEMMAS };
static_assert(sizeof(Lemma) == sizeof(uint32_t), "a lemma is stored as a word");

enum { FATE_PENDING = FATE_SATISFIED }; // neither kind of node has a refutation

typedef struct Root {
  size_t cube; // where it begins in `cubes`
  uint32_t node;
} Root;

// A division whose first child is being written.
typedef struct Fork {
  size_t clause_end, lemma_count; // as they stood in the parent
  uint32_t decision, second_child;
} Fork;

struct Tree {
  Drat *drat;
  Spelling *spellings; // by literal; NEVER's is empty
  Backlog backlog;
  uint32_t *batch; // a copy of the nodes that tree_grow writes over
  Lists cubes;
  Root *roots;
  size_t batch_capacity, root_count, root_capacity;
  bool out_of_memory;
  // Where the writing has got to.
  bool under_root;
  uint32_t node;
  uint8_t *clause; // the node's negated cube
  size_t clause_end, clause_capacity;
  size_t most_added; // the bytes that decisions can add to a root's clause
  Fork *forks;
  uint16_t *lemmas; // the last literal of each lemma that is in force
  size_t fork_count, lemma_count;
};

Tree *tree_create(Drat *drat, const Shape *shape, const int32_t *outer) {
  const size_t deepest = (size_t)shape->variables + 1; // each node but a root sets a variable
  Tree *tree = calloc(1, sizeof *tree);
  if (!tree)
    return NULL;
  tree->drat = drat;
  tree->most_added = deepest * DRAT_LITERAL_BYTES + DRAT_BLOCK;
  tree->spellings = calloc(2 * (size_t)shape->variables, sizeof *tree->spellings);
  tree->forks = calloc(deepest, sizeof *tree->forks);
  tree->lemmas = calloc(deepest * (MAX_LEMMAS + 1), sizeof *tree->lemmas);
  if (!tree->spellings || !tree->forks || !tree->lemmas) {
    tree_destroy(tree);
    return NULL;
  }
  drat_spell_literals(drat, outer, shape->variables, tree->spellings);
  return tree;
}

void tree_destroy(Tree *tree) {
  if (!tree)
    return;
  lists_free(&tree->cubes);
  backlog_free(&tree->backlog);
  free(tree->spellings);
  free(tree->batch);
  free(tree->roots);
  free(tree->clause);
  free(tree->forks);
  free(tree->lemmas);
  free(tree);
}

static bool reserve(Tree *tree, uint32_t words) {
  tree->out_of_memory |= !backlog_reserve(&tree->backlog, words);
  return !tree->out_of_memory;
}

static uint32_t new_node(Tree *tree) {
  const uint32_t node = backlog_take(&tree->backlog, NODE_WORDS);
  backlog_at(&tree->backlog, node)[NODE_FATE] = FATE_PENDING;
  backlog_at(&tree->backlog, node)[NODE_OFFSPRING] = node;
  return node;
}

uint32_t tree_plant(Tree *tree, const int32_t *cube) {
  const size_t bytes = (size_t)(list_after(cube) - cube) * DRAT_LITERAL_BYTES + tree->most_added;
  const size_t start = tree->cubes.length;
  tree->out_of_memory |= !ARRAY_RESERVE(tree->clause, tree->clause_capacity, bytes) ||
                         !ARRAY_RESERVE(tree->roots, tree->root_capacity, tree->root_count + 1) ||
                         !lists_add_list(&tree->cubes, cube);
  if (!reserve(tree, NODE_WORDS))
    return 0;
  tree->roots[tree->root_count] = (Root){start, new_node(tree)};
  return tree->roots[tree->root_count++].node;
}

void tree_refute(Tree *tree, uint32_t node) {
  if (!tree->out_of_memory)
    backlog_at(&tree->backlog, node)[NODE_FATE] = 0;
}

void tree_grow(Tree *tree, uint32_t *nodes, uint32_t count, const uint32_t *fates,
               const Lemma *lemmas) {
  Backlog *backlog = &tree->backlog;
  tree->out_of_memory |= !ARRAY_RESERVE(tree->batch, tree->batch_capacity, count);
  if (tree->out_of_memory)
    return;
  memcpy(tree->batch, nodes, count * sizeof *nodes);
  for (uint32_t slot = 0; slot < count && reserve(tree, MAX_OFFSPRING_WORDS); slot++) {
    const uint32_t fate = fates[slot], found = fate_lemmas(fate);
    uint32_t *node = backlog_at(backlog, tree->batch[slot]);
    node[NODE_FATE] = fate;
    node[NODE_OFFSPRING] = backlog->next;
    for (uint32_t child = 0; child < fate_children(fate); child++)
      *nodes++ = new_node(tree);
    if (found)
      memcpy(backlog_at(backlog, backlog_take(backlog, found)), lemmas + (size_t)slot * MAX_LEMMAS,
             found * sizeof *lemmas);
  }
}

// Writes the literal into the clause at its end, and returns where it ends.
static size_t spell(const Tree *tree, uint32_t literal) {
  memcpy(tree->clause + tree->clause_end, tree->spellings[literal].bytes, DRAT_LITERAL_BYTES);
  return tree->clause_end + tree->spellings[literal].length;
}

static void write_step(const Tree *tree, bool deletion, size_t end, uint32_t last) {
  drat_step(tree->drat, deletion, tree->clause, end, &tree->spellings[last]);
}

static void add_lemma(Tree *tree, uint32_t literal) {
  write_step(tree, false, tree->clause_end, literal);
  tree->lemmas[tree->lemma_count++] = (uint16_t)literal;
}

static void add_probed(Tree *tree, uint32_t word) {
  Lemma lemma;
  memcpy(&lemma, &word, sizeof lemma);
  if (lemma.cases == NEVER) {
    add_lemma(tree, lemma.literal);
    return;
  }
  const size_t one_case = spell(tree, lemma.cases ^ 1U);
  write_step(tree, false, one_case, lemma.literal);
  add_lemma(tree, lemma.literal);
  write_step(tree, true, one_case, lemma.literal);
}

static void enter_root(Tree *tree) {
  const Root root = tree->roots[--tree->root_count];
  tree->under_root = true;
  tree->node = root.node;
  tree->clause_end = tree->lemma_count = 0;
  for (const int32_t *literal = tree->cubes.literals + root.cube; *literal; literal++)
    tree->clause_end += drat_encode(tree->drat->binary, -*literal, tree->clause + tree->clause_end);
}

// The cube is refuted: that replaces its lemmas, and the last fork's second child is next.
static void turn_back(Tree *tree) {
  tree->under_root = tree->fork_count > 0;
  const Fork fork = tree->under_root ? tree->forks[--tree->fork_count] : (Fork){0};
  write_step(tree, false, tree->clause_end, NEVER);
  while (tree->clause_end > 0 &&
         tree->lemma_count > fork.lemma_count) // nothing follows the empty clause
    write_step(tree, true, tree->clause_end, tree->lemmas[--tree->lemma_count]);
  if (tree->under_root) {
    tree->clause_end = fork.clause_end;
    tree->lemmas[tree->lemma_count++] = (uint16_t)(fork.decision ^ 1);
    tree->node = fork.second_child;
  }
}

static void write_node(Tree *tree, uint32_t fate, uint32_t offspring) {
  const uint32_t children = fate_children(fate), decision = fate_literal(fate);
  const uint32_t lemmas = offspring + children * NODE_WORDS;
  for (uint32_t i = 0; i < fate_lemmas(fate); i++)
    add_probed(tree, *backlog_at(&tree->backlog, lemmas + i));
  backlog_give(&tree->backlog, lemmas, fate_lemmas(fate));
  if (children == 2) {
    tree->forks[tree->fork_count++] =
        (Fork){tree->clause_end, tree->lemma_count, decision, offspring};
    tree->clause_end = spell(tree, decision ^ 1);
    tree->node = offspring + NODE_WORDS; // the first child lies above the second
    return;
  }
  if (decision != NEVER) // a side has failed, so the other holds
    add_lemma(tree, decision ^ !(fate & FATE_FIRST_CHILD));
  if (children)
    tree->node = offspring;
  else
    turn_back(tree);
}

bool tree_write(Tree *tree, bool to_the_end) {
  if (tree->out_of_memory && !tree->drat->error)
    tree->drat->error = ENOMEM;
  while (!tree->out_of_memory && (tree->under_root || tree->root_count)) {
    if (!tree->under_root)
      enter_root(tree);
    const uint32_t *node = backlog_at(&tree->backlog, tree->node);
    const uint32_t fate = node[NODE_FATE], offspring = node[NODE_OFFSPRING];
    if (fate & FATE_PENDING && !to_the_end)
      return false;
    backlog_give(&tree->backlog, tree->node, NODE_WORDS);
    write_node(tree, fate & FATE_PENDING ? 0 : fate, offspring);
  }
  return true;
}
