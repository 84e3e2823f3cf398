#include "src/circuit/function.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum { IS_FANIN = 1, IMPLIES_OUTPUT = 2 }; // marks

// `count` if it is not there.
static uint32_t place_among(const uint32_t *inputs, uint32_t count, uint32_t literal) {
  uint32_t place = 0;
  while (place < count && inputs[place] / 2 != literal / 2)
    place++;
  return place;
}

// Its variable is false unless it is one of the inputs, which are even.
static bool holds_in_row(const Function *function, uint32_t row, uint32_t literal) {
  return (row >> place_among(function->inputs, function->count, literal) ^ literal) & 1;
}

static uint32_t all_rows(const Function *function) { return (1U << (1U << function->count)) - 1; }

// Whether all of a clause's variables but that of `output` are fanins.
static bool is_within(const Rows *clauses, uint32_t clause, uint32_t output, const uint8_t *marks) {
  for (EACH_IN_ROW(literal, clauses, clause))
    if (literal / 2 != output / 2 && !(marks[literal] & IS_FANIN))
      return false;
  return true;
}

static uint32_t rows_implying(const Function *function, uint32_t output, const Rows *clauses,
                              const Rows *occurrences, const uint8_t *marks) {
  uint32_t rows = 0;
  for (EACH_IN_ROW(clause, occurrences, output)) {
    if (!is_within(clauses, clause, output, marks))
      continue;
    for (uint32_t row = 0; row < 1U << function->count; row++) {
      bool is_unit = true;
      for (EACH_IN_ROW(literal, clauses, clause))
        is_unit &= literal == output || !holds_in_row(function, row, literal);
      rows |= (uint32_t)is_unit << row;
    }
  }
  return rows;
}

static bool read_or(Function *function, const Rows *clauses, const Rows *occurrences,
                    uint8_t *marks) {
  const uint32_t output = function->output;
  for (EACH_IN_ROW(clause, occurrences, output)) {
    const uint32_t *pair = row_items(clauses, clause), other = pair[0] ^ pair[1] ^ output;
    if (row_length(clauses, clause) == 2 && marks[other])
      marks[other ^ 1] |= IMPLIES_OUTPUT;
  }
  for (EACH_IN_ROW(clause, occurrences, output ^ 1)) {
    if (row_length(clauses, clause) != function->count + 1)
      continue;
    uint32_t found = 0;
    for (EACH_IN_ROW(literal, clauses, clause))
      if (marks[literal] & IMPLIES_OUTPUT)
        function->inputs[found++] = literal;
    if (found == function->count)
      return true;
  }
  return false;
}

bool function_of_gate(Function *function, const Gate *gate, const Cnf *cnf, const Rows *occurrences,
                      uint8_t *marks) {
  const Rows *clauses = &cnf->clauses;
  const uint32_t output = function->output = gate->output;
  function->count = 0;
  for (uint32_t i = 0; i < gate->fanin_count; i++) {
    const uint32_t even = 2 * gate->fanins[i];
    if (!marks[even] && even / 2 != output / 2) {
      function->inputs[function->count++] = even;
      marks[even] = marks[even + 1] = IS_FANIN;
    }
  }
  bool is_read;
  if (function->count > TABLE_INPUTS) {
    is_read = read_or(function, clauses, occurrences, marks);
  } else {
    function->table = rows_implying(function, output, clauses, occurrences, marks);
    is_read = (function->table | rows_implying(function, output ^ 1, clauses, occurrences,
                                               marks)) == all_rows(function);
  }
  for (uint32_t i = 0; i < gate->fanin_count; i++)
    marks[2 * gate->fanins[i]] = marks[2 * gate->fanins[i] + 1] = 0;
  return is_read;
}

static int compare_literals(const void *left, const void *right) {
  const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

// An OR that is always true is left without inputs.
static void gather_inputs(Function *form, const Function *function, const uint32_t *equals) {
  const uint32_t kept_bits = function->count > TABLE_INPUTS ? ~0U : ~1U;
  uint32_t *inputs = form->inputs, last = NEVER;
  for (uint32_t i = 0; i < function->count; i++)
    inputs[i] = equals[function->inputs[i]] & kept_bits;
  qsort(inputs, function->count, sizeof *inputs, compare_literals);
  form->count = 0;
  for (uint32_t i = 0; i < function->count; i++) {
    if (inputs[i] == (last ^ 1)) {
      form->count = 0;
      return;
    }
    if (inputs[i] != last)
      last = inputs[form->count++] = inputs[i];
  }
}

static void tabulate(Function *form, const Function *function, const uint32_t *equals) {
  const bool is_or = function->count > TABLE_INPUTS;
  form->table = 0;
  for (uint32_t row = 0; row < 1U << form->count; row++) {
    uint32_t values = 0;
    for (uint32_t i = 0; i < function->count; i++)
      values |= (uint32_t)holds_in_row(form, row, equals[function->inputs[i]]) << (is_or ? 0 : i);
    form->table |= (is_or ? values : function->table >> values & 1) << row;
  }
}

static bool matters(const Function *function, uint32_t place) {
  for (uint32_t row = 0; row < 1U << function->count; row++)
    if ((function->table >> row ^ function->table >> (row ^ 1U << place)) & 1)
      return true;
  return false;
}

void normalise(NormalForm *form, const Function *function, const uint32_t *equals) {
  Function *own = &form->function;
  own->output = function->output;
  own->table = form->support_count = 0;
  gather_inputs(own, function, equals);
  if (own->count > TABLE_INPUTS)
    return;
  for (uint32_t i = 0; i < own->count; i++) {
    own->inputs[i] &= ~1U;
    form->support[form->support_count++] = own->inputs[i] / 2;
  }
  tabulate(own, function, equals);
  uint32_t count = 0;
  for (uint32_t place = 0; place < own->count; place++)
    if (matters(own, place))
      own->inputs[count++] = own->inputs[place];
  if (count < own->count) {
    own->count = count;
    tabulate(own, function, equals);
  }
  if (own->table & 1) {
    own->output ^= 1;
    own->table ^= all_rows(own);
  }
}

bool is_same_function(const Function *a, const Function *b) {
  return a->count == b->count && a->table == b->table &&
         memcmp(a->inputs, b->inputs, a->count * sizeof *a->inputs) == 0;
}

uint64_t function_hash(const Function *function) {
  uint64_t hash = hash64(function->table);
  for (uint32_t i = 0; i < function->count; i++)
    hash = hash64(hash + function->inputs[i]);
  return hash;
}
