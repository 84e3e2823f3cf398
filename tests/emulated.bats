#!/usr/bin/env bats
# The GPU's code on an emulated GPU, whose warps have 32 lanes; see tests/emulator/emulator.cuh.
load helpers

EMULATED=$BUILD/emulated

setup() { cd "$BATS_TEST_TMPDIR" || return; }

@test "emulator: votes, shuffles, barriers and shared memory work" {
  run -0 "$EMULATED/tests/emulator/faults" none
}

@test "emulator: names the two calls at which lanes or warps have parted" {
  run -1 "$EMULATED/tests/emulator/faults" other-call
  [[ $output == *'reached warp_ballot at '*'faults.cu:'*'others wait at warp_ballot at '* ]]
  run -1 "$EMULATED/tests/emulator/faults" early-exit
  [[ $output == *'the end of the kernel'* && $output == *warp_ballot* ]]
  run -1 "$EMULATED/tests/emulator/faults" other-barrier
  [[ $output == *block_sync* && $output == *block_any* ]]
}

@test "emulator: a missing barrier shows, and so does a write past shared memory" {
  for fault in no-warp-sync no-block-sync; do
    run -1 "$EMULATED/tests/emulator/faults" $fault
    [ "$output" = 'some threads are wrong' ]
  done
  run -1 "$EMULATED/tests/emulator/faults" past-shared-memory
  [[ $output == *'wrote past its shared memory' ]]
}

@test "emulator: catches a planted bug in a vote, which warps of one lane miss" {
  run -0 "$EMULATED/planted/circuits" cpu agrees_with_brute_force:60 agrees_on_larger_circuits:12
  run ! "$EMULATED/planted/circuits" gpu agrees_with_brute_force:60 agrees_on_larger_circuits:12
  [[ $output == *'Assertion'* || $output == *': expected '* ]]
}

@test "emulated search: answers, counts and lists agree with brute force, also under cubes" {
  "$EMULATED/tests/search" gpu agrees_with_brute_force:30 starts_from_any_cubes:30 \
    counts_like_brute_force:15 is_right_with_lazy_clauses:6 is_right_with_many_candidates:1
  "$EMULATED/tests/count" gpu lists_each_model_once:10
}

@test "emulated search: projections agree with brute force, and witnesses are found" {
  "$EMULATED/tests/projection" gpu projects_like_brute_force:4 finds_hard_witnesses:1
}

@test "emulated search: a repeatable tree is the same in any batches, and with slicing the CPU's" {
  "$EMULATED/tests/search" gpu repeats_its_tree:1
}

@test "emulated search: the shortcuts of slicing keep every count" {
  "$EMULATED/tests/search" gpu takes_safe_shortcuts:2
}

@test "emulated search: weightless clauses, idle variables and a full stack" {
  "$EMULATED/tests/search" gpu sees_weightless_clauses divides_where_it_matters survives_a_full_stack
}

@test "emulated search: works with less shared memory" {
  "$EMULATED/tests/search" gpu fits_any_shared_memory
}

@test "emulated search: its proofs hold" {
  "$EMULATED/tests/proof" gpu proves_odd_formulas:5 proves_hard_formulas:2 proves_cubes:3
}

@test "emulated learning: agrees with brute force, and loses no planted model" {
  "$EMULATED/tests/learning" gpu agrees_with_brute_force:100 finds_planted_models:10 \
    takes_thousands_of_variables
}

@test "emulated learning: its proofs hold" {
  "$EMULATED/tests/learning" gpu proves_its_refutations:24
}

@test "emulated circuits: agree with brute force, the other strategies and the CPU" {
  "$EMULATED/tests/circuits" gpu agrees_with_brute_force:60 agrees_on_larger_circuits:12 \
    finds_the_same_model_anywhere:1
}

@test "emulated P system: configurations equal the closed form, and counts brute force" {
  "$EMULATED/tests/psystem_trace" gpu closed-form
  "$EMULATED/tests/psystem_count" gpu random:10
}

@test "emulated P system: no variables, empty clauses and long check-outs count right" {
  "$EMULATED/tests/psystem_count" gpu edges
}

@test "emulated: the program solves on either GPU, and on both" {
  generate random 3 60 --ratio 5 >random.cnf
  for number in 0 1; do
    PCUDASAT=$EMULATED/pcudasat proves random.cnf --engine=membrane --device=$number
    [[ $output == *"GPU $number (emulated)"* ]]
  done
  PCUDASAT=$EMULATED/pcudasat proves random.cnf --engine=membrane --device=all
}
