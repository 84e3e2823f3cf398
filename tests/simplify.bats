#!/usr/bin/env bats
# The simplified variant that learning works on, and its turns beside look-ahead.
load helpers

setup() {
  require_cadical
  cd "$BATS_TEST_TMPDIR" || return
  export PCUDASAT_OPTIONS='--threads=2 --engine=membrane --stats=stats --time=100'
  LEARN=(--device=cpu --evolution=learning -v)
}

@test "simplify: the variant has the original's models, and leads each of its own back" {
  "$BUILD/tests/simplify" cpu keeps_the_way_back:300
}

@test "simplify: equal gates are merged, and each lemma is proved" {
  "$BUILD/tests/merging" cpu proves_each_lemma:150 refutes_miters_of_copies:100
}

@test "simplify: symmetries are broken, but not for a proof, a checkpoint or under cubes" {
  generate pigeonhole 14 >holes.cnf
  run -20 "$PCUDASAT" "${LEARN[@]}" holes.cnf
  [[ $output == *' 27 symmetries broken'* ]]
  generate schur 3 13 >schur.cnf
  run -10 "$PCUDASAT" "${LEARN[@]}" schur.cnf
  check_answer SATISFIABLE schur.cnf
  [[ $output == *' '[1-9]' symmetries broken'* ]]
  { sed 's/^p.*/p inccnf/' schur.cnf && echo 'a 1 0'; } >cube.icnf
  for arguments in 'schur.cnf proof' '--checkpoint=kept schur.cnf' '--no-symmetry schur.cnf' cube.icnf; do
    # shellcheck disable=SC2086
    run -10 "$PCUDASAT" "${LEARN[@]}" $arguments
    [[ $output == *' 0 symmetries broken'* ]]
  done
}

@test "simplify: learning gives a model of the file, and --no-simplify leaves the formula be" {
  generate miter 4 --buggy >buggy.cnf
  run -10 "$PCUDASAT" "${LEARN[@]}" buggy.cnf
  check_answer SATISFIABLE buggy.cnf
  [[ $output == *'c simplified in'* ]]
  run -10 "$PCUDASAT" "${LEARN[@]}" --no-simplify buggy.cnf
  check_answer SATISFIABLE buggy.cnf
  [[ $output != *simplified* ]]
}

@test "simplify: the proof has its steps, also in a race, and where it is written twice" {
  generate miter 5 >miter.cnf
  proves miter.cnf "${LEARN[@]}"
  proves miter.cnf "${LEARN[@]}" --engine=auto --set=race.head_start=0
  proves miter.cnf "${LEARN[@]}" --engine=auto --set=race.head_start=100,proof.budget=0.001
  [[ $output == *'runs again'* ]]
  generate miter 2 >tiny.cnf # which the simplifying refutes
  proves tiny.cnf "${LEARN[@]}"
}

@test "simplify: shares keep their cubes' variables, and their proofs can be joined" {
  generate miter 5 >miter.cnf
  run -0 "$PCUDASAT" --device=cpu --split=3 --output=shares --set=split.few_cubes=4 miter.cnf cover
  for i in 1 2 3; do run -20 "$PCUDASAT" "${LEARN[@]}" "shares/share-$i.icnf" "part$i"; done
  cat part? cover >joined
  check_proof miter.cnf joined
}

@test "simplify: a checkpoint of the variant goes on under any strategy" {
  generate miter 6 >miter.cnf
  run -115 interrupt TERM 'c step 8:' 0 "$PCUDASAT" "${LEARN[@]}" --trace --checkpoint=kept \
    --set=learning.review=0,learning.conflicts=5,learning.patience=5,learning.first_patience=5 miter.cnf
  [ "$(grep -c '^a' kept)" -gt 1 ]
  run -20 "$PCUDASAT" --device=cpu --evolution=probing kept
  run -20 "$PCUDASAT" "${LEARN[@]}" --checkpoint=kept miter.cnf
}

# bats test_tags=long
@test "learning challenges a long look-ahead on a GPU, unless a strategy is named" {
  parity_chains 80 >chains.cnf
  export MOCK_GPUS=-
  run -20 "$MOCKED" --no-symmetry --no-simplify chains.cnf
  check_stats stats 'strategy == "learning" and conflicts > 0 and device == "GPU 0 (mock)"'
  PCUDASAT=$MOCKED proves chains.cnf --no-simplify --engine=auto --set=race.head_start=100
  [[ $output == *'runs again'*'strategy: learning'* ]]
  for option in --evolution=probing --set=challenge.fraction=0; do
    run -0 "$MOCKED" --no-symmetry --no-simplify -t 0.4 "$option" chains.cnf
    check_stats stats 'conflicts == 0'
  done
}

@test "learning takes the GPU alone where the formula is too large for look-ahead" {
  chain_and_pigeons >chain.cnf
  MOCK_GPUS=- run -20 "$MOCKED" chain.cnf
  check_stats stats 'strategy == "learning"'
  refused 'at most 32767' --device=cpu chain.cnf
}

@test "the walk takes turns on a GPU where look-ahead is long, and half of it once a sample says so" {
  generate random 3 1500 --ratio 4 >loose.cnf
  turns=--set=race.head_start=100,challenge.warm_up=0,challenge.plain_learning=1e-9,trial.fraction=0
  for option in challenge.glance=0 challenge.glance=100,challenge.walk_ratio=0; do
    MOCK_GPUS=- run -10 "$MOCKED" --engine=auto --threads=2 "$turns,$option" loose.cnf
    check_answer SATISFIABLE loose.cnf
    check_stats stats 'engine == "walk"'
  done
  MOCK_GPUS=- run -0 "$MOCKED" --engine=auto -t 0.4 "$turns,challenge.glance=0,challenge.walk_ratio=0" loose.cnf
  check_stats stats 'flips == 0'
}

@test "an estimate on a GPU gives learning a try" {
  parity_chains 100 >chains.cnf
  MOCK_GPUS=- run -0 "$MOCKED" --estimate --no-simplify --no-symmetry chains.cnf \
    --set=trial.estimate=1e-9,sample.learning=100,sample.seconds=0.02
  check_stats stats 'decided_by == "learning" and strategy != "learning"'
}
