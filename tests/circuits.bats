#!/usr/bin/env bats
# The enumerating strategy on the CPU.

load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

holds() {
  "$BUILD/tests/circuits" cpu "$@"
}

ENUMERATE=(--engine=membrane --device=cpu --evolution=enumerating)

@test "circuits: answers and counts agree with brute force, with flawed gates and cubes on any wire" {
  require_gmp
  holds agrees_with_brute_force:4000 takes_formulas_without_gates:500 minds_a_clause_behind_a_crowd
}

@test "circuits: larger ones agree with the other strategies" {
  holds agrees_on_larger_circuits:60
}

@test "circuits: finds the one model of 24 bits, and no other" {
  holds finds_a_needle:20
}

@test "circuits: the model is the same at any vector width" {
  holds finds_the_same_model_anywhere:30
}

@test "circuits: shuffling hides neither the inputs nor the adders" {
  holds recovers_shuffled_adders:20
}

# bats test_tags=long
@test "circuits: miters and factoring formulas get their answers" {
  generate miter 11 >miter.cnf
  generate miter 11 --buggy >buggy.cnf
  generate factoring 18 >product.cnf
  generate factoring 18 --prime >prime.cnf
  for formula in buggy.cnf product.cnf; do
    run -10 "$PCUDASAT" "${ENUMERATE[@]}" "$formula"
    check_answer SATISFIABLE "$formula"
  done
  run -20 "$PCUDASAT" "${ENUMERATE[@]}" miter.cnf
  run -20 "$PCUDASAT" "${ENUMERATE[@]}" prime.cnf
}

@test "circuits: a product of two primes has two models, over the shares of any strategy" {
  require_gmp
  generate factoring 12 >product.cnf
  counts 2 "${ENUMERATE[@]}" product.cnf
  "$PCUDASAT" -q --split=1 --output=out --evolution=probing product.cnf
  counts 2 "${ENUMERATE[@]}" out/share-1.icnf
}

# bats test_tags=long
@test "circuits: splits, estimates and checkpoints work" {
  generate miter 11 --buggy --seed 1 >buggy.cnf
  generate miter 11 >miter.cnf
  run -0 "$PCUDASAT" "${ENUMERATE[@]}" --split=2 --output=out buggy.cnf
  [[ $(for share in out/*.icnf; do "$PCUDASAT" "${ENUMERATE[@]}" "$share"; done) == *'s SATISFIABLE'* ]]
  in_stints 20 "${ENUMERATE[@]}" miter.cnf
  run -20 "$PCUDASAT" "${ENUMERATE[@]}" --stats=full miter.cnf
  run -0 "$PCUDASAT" "${ENUMERATE[@]}" --estimate --set=sample.seconds=1e6 --stats=stats miter.cnf
  check_stats stats "estimated_membranes == __import__('json').load(open('full'))['membranes'] > 1"
}

@test "circuits: a proof, or a formula that is no circuit, is refused" {
  generate miter 4 >miter.cnf
  refused 'enumerating gives no proof' "${ENUMERATE[@]}" miter.cnf proof
  generate random 3 300 >random.cnf
  refused 'circuits of at most 62 inputs' "${ENUMERATE[@]}" random.cnf
}

# chooses STRATEGY ARGUMENT...: by itself, the search takes that strategy.
chooses() {
  [[ $("$PCUDASAT" -v --engine=membrane --device=cpu "${@:2}") == *"c strategy: $1"* ]]
}

# bats test_tags=long
@test "circuits: auto enumerates a miter, but not for a proof or under cubes on inner wires" {
  generate miter 12 >miter.cnf
  chooses enumerating miter.cnf
  generate miter 6 >small.cnf
  chooses enumerating small.cnf
  proves small.cnf
  { sed '1c p inccnf' miter.cnf && echo a {25..80} 0; } >inner.icnf
  chooses probing inner.icnf
}

@test "circuits: auto leaves to probing those in which its sample meets a model" {
  holds leaves_easy_circuits_to_probing:20
}

@test "circuits: a gate that is written out 30,000 times is still one gate" {
  awk 'BEGIN { print "p cnf 3 120000"
    for (i = 0; i < 30000; i++) print "1 2 -3 0 1 -2 3 0 -1 2 3 0 -1 -2 -3 0" }' >crowd.cnf
  run -10 "$PCUDASAT" "${ENUMERATE[@]}" crowd.cnf
  check_answer SATISFIABLE crowd.cnf
  require_gmp
  counts 4 "${ENUMERATE[@]}" crowd.cnf
}
