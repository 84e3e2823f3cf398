#!/usr/bin/env bats
# Membranes that learn, on the CPU.
load helpers

LEARN=(--engine=membrane --evolution=learning --threads=2)
HASTY=learning.patience=5,learning.first_patience=5,learning.review=0,learning.conflicts=20

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  generate pigeonhole 6 >holes.cnf
}

holds() { "$BUILD/tests/learning" cpu "$@"; }

@test "learning: agrees with brute force, also under cubes" {
  holds agrees_with_brute_force:1500
}

@test "learning: agrees with CaDiCaL" {
  require_cadical
  holds agrees_with_cadical:500
}

@test "learning: trades clauses with an exchange, and loses no model by that" {
  holds trades_with_an_exchange:60
}

@test "learning: loses no planted model, also through checkpoints" {
  holds finds_planted_models:200 keeps_its_model_through_checkpoints:30
}

@test "learning: its proofs hold, also where devices share the work" {
  holds proves_its_refutations:200 shares_a_queue_and_a_proof:30 proves_through_a_takeover:100
}

@test "learning: takes 200,000 variables and a clause of as many" {
  holds takes_thousands_of_variables takes_200000_variables
}

@test "learning: a tree that stalls is grown anew, beside a portfolio" {
  holds regrows_a_stalled_tree
}

@test "learning: tunes its habits as it runs, and reports them" {
  holds breeds_better_habits
  local -r hasty=$HASTY,habits.generation=2
  run -20 "$PCUDASAT" "${LEARN[@]}" --device=cpu --no-simplify --set=$hasty holes.cnf
  local -r settings=$(sed -n 's/^c settings: //p' <<<"$output")
  [[ $settings == --set=*learning.decay=* ]]
  run -20 "$PCUDASAT" "${LEARN[@]}" --device=cpu --no-simplify --no-tune --set=$hasty holes.cnf
  [[ $output != *'c settings'* ]]
  run -20 "$PCUDASAT" "${LEARN[@]}" --device=cpu --no-simplify --no-tune "$settings" holes.cnf
  [[ $output == *"c settings: $settings"$'\n'* ]]
}

@test "learning: an estimate is exact for a short search, and samples a long one" {
  run -0 "$PCUDASAT" "${LEARN[@]}" --device=cpu --estimate --set=sample.seconds=100 holes.cnf
  [[ $output == *'estimate: exact'* ]]
  holds samples_its_search
}

@test "learning: fits itself to the memory, or says what it needs" {
  holds fits_itself_to_the_memory
}

@test "learning: the program proves, and reports conflicts and stages" {
  proves holes.cnf "${LEARN[@]}" --device=cpu --stats=stats \
    --set=$HASTY,learning.room=50,learning.sweep=100
  [[ $output == *'strategy: learning'*'conflicts: '* ]]
  check_stats stats 'conflicts > 100 and membranes > 2 and seconds["division"] > 0'
}

@test "learning: only it takes more than 32,767 variables" {
  generate random 3 40000 --ratio 1.5 >large.cnf
  refused 'at most 32767 occurring' --engine=membrane --device=cpu --evolution=probing large.cnf
  run -10 "$PCUDASAT" "${LEARN[@]}" --device=cpu --checkpoint=kept large.cnf
  check_answer SATISFIABLE large.cnf
}

@test "learning: a signal leaves a checkpoint, from which any strategy goes on" {
  endless_formula >endless.cnf
  run -115 interrupt TERM 'step 40' 0 "$PCUDASAT" "${LEARN[@]}" --device=cpu --trace \
    --set=$HASTY --checkpoint=kept endless.cnf
  run -0 "$PCUDASAT" --device=cpu -t 0.1 --checkpoint=kept endless.cnf
  [[ $output == *'going on from a checkpoint'* ]]
}

@test "learning: works off shares" {
  "$PCUDASAT" "${LEARN[@]}" -q --device=cpu --split=2 --output=shares holes.cnf
  for share in shares/*.icnf; do proves "$share" "${LEARN[@]}" --device=cpu; done
}

# bats test_tags=long
@test "learning: a proof is whole after a GPU is lost" {
  for waits in 0 4 30; do
    MOCK_GPUS=$waits PCUDASAT=$MOCKED proves holes.cnf "${LEARN[@]}" \
      --set=$HASTY,race.short_gpu_delay=0
  done
}

@test "learning: refuses what it cannot do" {
  for option in --count --all --repeatable --mapping=rake; do
    refused "${option%=*} cannot go with --evolution=learning" --evolution=learning \
      $option holes.cnf
  done
}
