#!/usr/bin/env bats
# The membrane search on the GPU. Each property runs under both strategies.

load helpers

setup() {
  require_gpu
}

holds() {
  "$BUILD/tests/search" gpu "$@"
}

# A little of everything, since the sanitizer is slow.
sanitized() {
  command -v compute-sanitizer >/dev/null || skip 'no compute-sanitizer'
  compute-sanitizer --error-exitcode=1 "$@"
}

@test "GPU search: answers and counts agree with brute force, also under cubes" {
  holds agrees_with_brute_force:300 starts_from_any_cubes:150 counts_like_brute_force:150 \
    is_right_with_lazy_clauses:60 is_right_with_many_candidates:40 descends_without_loss:10
}

@test "GPU search: van der Waerden numbers, and shuffled formulas" {
  holds knows_van_der_waerden ignores_shuffling:5
}

@test "GPU search: a repeatable tree is the same on every run, and with slicing the CPU's" {
  holds repeats_its_tree:6
}

@test "GPU search: the shortcuts of slicing keep every count, and advice makes a tree smaller" {
  holds takes_safe_shortcuts:48 profits_by_advice
}

@test "GPU search: works with less shared memory" {
  holds fits_any_shared_memory:3
}

@test "GPU search: weightless clauses, idle variables and a full stack" {
  holds sees_weightless_clauses divides_where_it_matters survives_a_full_stack
}

@test "GPU search: works at its limit, and is never wrong for want of memory" {
  holds reaches_its_limit runs_short_of_memory
}

@test "GPU search: passes memcheck" {
  sanitized --tool=memcheck "$BUILD/tests/search" gpu starts_from_any_cubes:12 \
    counts_like_brute_force:12 sees_weightless_clauses survives_a_full_stack fits_any_shared_memory \
    takes_safe_shortcuts:12
}

# The sweeps of slicing race on purpose: see kernels/slicing/sweep.h.
@test "GPU search: passes racecheck" {
  sanitized --tool=racecheck --kernel-name-exclude kns=slicing_kernel "$BUILD/tests/search" gpu \
    starts_from_any_cubes:4 counts_like_brute_force:6 divides_where_it_matters takes_safe_shortcuts:1
}
