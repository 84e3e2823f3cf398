#!/usr/bin/env bats
# The clause store and the table of constants.

load helpers

@test "store: keeps a formula's models, also once its units are propagated" {
  "$BUILD/tests/store" keeps_the_models
}

@test "store: lists each literal's clauses of some widths, in order" {
  "$BUILD/tests/store" lists_occurrences
}

@test "store: numbers more variables than 16 bits hold, and can be stopped" {
  "$BUILD/tests/store" takes_many_variables
}

@test "constants: a list sets them, and each kind of mistake is named" {
  "$BUILD/tests/store" sets_constants
}
