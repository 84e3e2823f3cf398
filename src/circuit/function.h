// What a gate computes, and a form of it in which equal functions look alike.
#ifndef SRC_CIRCUIT_FUNCTION_H
#define SRC_CIRCUIT_FUNCTION_H

#include "src/circuit/gates.h"

enum { TABLE_INPUTS = 4 };

// In every model the output has this value of the inputs. Bit i of a table's row is input i.
typedef struct Function {
  uint32_t output; // a literal
  uint32_t count;  // with more than TABLE_INPUTS it is their OR, and has no table
  uint32_t table;
  uint32_t *inputs; // literals
} Function;

// Reads the function from the gate's clauses, into `inputs` that have room for its fanins. False if
// it is neither small nor an OR, or the clauses leave the output a choice. `marks` has a zero for
// each literal, and is left so.
bool function_of_gate(Function *function, const Gate *gate, const Cnf *cnf, const Rows *occurrences,
                      uint8_t *marks);

// The inputs of a table are distinct variables in rising order, each of which matters, and its
// first row is false. Those of an OR are distinct literals in rising order.
typedef struct NormalForm {
  Function function;
  uint32_t support[TABLE_INPUTS], support_count; // variables whose values propagate to the output
} NormalForm;

// Replaces each input by its entry in `equals`, which may be a constant. The form's `inputs` have
// room for the function's.
void normalise(NormalForm *form, const Function *function, const uint32_t *equals);

bool is_same_function(const Function *a, const Function *b);
uint64_t function_hash(const Function *function);

#endif
