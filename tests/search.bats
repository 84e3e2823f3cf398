#!/usr/bin/env bats
# The membrane search on the CPU. Each property runs under both strategies.

load helpers

holds() {
  "$BUILD/tests/search" cpu "$@"
}

@test "search: thousands of mixed formulas agree with brute force" {
  holds agrees_with_brute_force:3000
}

@test "search: starts from any cubes, unpropagated or contradictory" {
  holds starts_from_any_cubes:1500
}

@test "search: counts agree with brute force" {
  require_gmp
  holds counts_like_brute_force:1500
}

@test "search: van der Waerden formulas on both sides of the known numbers" {
  holds knows_van_der_waerden
}

@test "search: shuffling variables, signs and clauses changes no answer and no count" {
  require_gmp
  holds ignores_shuffling:10
}

# bats test_tags=long
@test "search: a repeatable tree is the same at any thread count, batch, mapping and vector width" {
  holds repeats_its_tree:6
}

# bats test_tags=long
@test "search: the shortcuts of slicing lose no model and make none up" {
  require_gmp
  holds takes_safe_shortcuts:48
}

# bats test_tags=long
@test "search: advice makes a tree smaller" {
  holds profits_by_advice
}

@test "search: a clause whose weight would round to zero is still open" {
  require_gmp
  holds sees_weightless_clauses
}

@test "search: divides on no idle variable, and well among binary clauses" {
  require_gmp
  holds divides_where_it_matters
}

@test "search: a full stack loses nothing" {
  require_gmp
  holds survives_a_full_stack
}

# bats test_tags=long
@test "search: works at its limit, in memory far below variables times clauses, and refuses past it" {
  holds reaches_its_limit
}

@test "search: a shortage of memory never ends in a wrong answer" {
  holds runs_short_of_memory
}

@test "search: further heats of candidates change no count, and make trees smaller" {
  require_gmp
  holds is_right_with_many_candidates:40
}

@test "search: a descent, and numbering anew under its cubes, change no count and no answer" {
  require_gmp
  holds descends_without_loss:40
}

@test "any constants within their ranges give the right count and answer" {
  require_gmp
  "$BUILD/tests/search" cpu is_right_under_any_tuning:300 is_right_with_lazy_clauses:200
}
