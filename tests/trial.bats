#!/usr/bin/env bats
# The trials, and the changes of course that they cause.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export PCUDASAT_OPTIONS="--threads=2 --engine=membrane --stats=stats --time=100 -v --set=$EAGER_TRIALS"
}

@test "trials: the optimiser finds a minimum through noise, and mends bad constants" {
  "$BUILD/tests/trial" cpu descends_through_noise:20 mends_bad_constants
}

@test "trials: a count stays right through restarts and changes, also on several GPUs" {
  require_gmp
  generate queens 9 >queens.cnf
  run -10 "$PCUDASAT" --device=cpu --no-simplify --count queens.cnf
  [[ $output == *'starting anew'*'exact arb int 352' ]]
  check_stats stats 'seconds["trials"] > 0 and "choice.strategy" in settings'
  for late in trial.restart=0 trial.restart=1; do
    MOCK_GPUS=-,- run -10 "$MOCKED" --device=all --no-simplify --count --checkpoint="$late" queens.cnf \
      --set=$late,trial.delay=0.003,search.review=0
    [[ $output == *'exact arb int 352' ]]
  done
}

@test "trials: advise a descent, which keeps a count through checkpoints, shares and several GPUs" {
  require_gmp
  generate queens 8 >queens.cnf
  PCUDASAT_OPTIONS+=,descent.least=0,descent.worth=0,descent.lease=0,descent.membranes=20,descent.renumber=0
  PCUDASAT_OPTIONS+=,sample.cpu_frontier=4,sample.gpu_frontier=4,descent.contenders=2
  run -10 "$PCUDASAT" --device=cpu --no-simplify --count --checkpoint=kept queens.cnf
  [[ $output == *choice.descent=1*'exact arb int 92' ]]
  MOCK_GPUS=-,- run -10 "$MOCKED" --device=all --count --set=choice.descent=1 queens.cnf
  [[ $output == *'exact arb int 92' ]]
  "$PCUDASAT" --device=cpu --count --split=1 --output=shares --set=choice.descent=1 queens.cnf
  run -10 "$PCUDASAT" --device=cpu --count shares/share-1.icnf
  [[ $output == *choice.descent=1*'exact arb int 92' ]]
}

@test "trials: a proof holds through restarts and changes, also under cubes" {
  generate waerden 3 9 77 >waerden.cnf
  for late in trial.restart=0 trial.restart=1; do
    proves waerden.cnf --device=cpu --set=$late,trial.delay=0.001,search.review=0
    run -20 "$PCUDASAT" --device=cpu --set=$late waerden.cnf proof.lrat
    "$BUILD/tests/check_proof" --lrat waerden.cnf proof.lrat
    [[ $output == *' with --set='* ]]
  done
  "$PCUDASAT" --device=cpu --split=2 --output=shares --set=trial.fraction=0 waerden.cnf
  proves shares/share-1.icnf --device=cpu --set=trial.delay=0.001,search.review=0
}

# bats test_tags=long
@test "trials: the simplified formula wins where only it can, with a proof or a model" {
  require_cadical
  parity_chains 300 >chains.cnf
  proves chains.cnf --device=cpu
  [[ $output == *'on the simplified formula'* ]]
  run -0 "$PCUDASAT" --device=cpu --no-symmetry --no-simplify -t 0.3 chains.cnf
  [[ $output != *simplified* ]]
  generate miter 5 --buggy >buggy.cnf
  run -10 "$PCUDASAT" --device=cpu --set=choice.simplified=1,trial.fraction=0 buggy.cnf
  check_answer SATISFIABLE buggy.cnf
}

@test "trials: a model that a sample meets is the answer" {
  generate random 3 200 --ratio 3 >loose.cnf
  run -10 "$PCUDASAT" --device=cpu --evolution=probing loose.cnf
  check_answer SATISFIABLE loose.cnf
  check_stats stats 'steps <= 2'
}

@test "trials: a named strategy stays, and so do the constants with --no-tune" {
  generate waerden 3 9 77 >waerden.cnf
  run -20 "$PCUDASAT" --device=cpu --evolution=slicing waerden.cnf
  [[ $output == *'trial: slicing'* && $output != *'trial: probing'* ]]
  run -20 "$PCUDASAT" --device=cpu --no-tune --set=tune.hope=10 waerden.cnf
  [[ $output == *'trial: probing'* && $output != *tuned* ]]
  for option in --repeatable --all --set=trial.fraction=0; do
    run -20 "$PCUDASAT" --device=cpu $option waerden.cnf
    [[ $output != *trial:* ]]
  done
}

@test "trials: shares carry the settings and are not tuned again, unless the user says otherwise" {
  generate waerden 3 9 77 >waerden.cnf
  run -0 "$PCUDASAT" --device=cpu --split=2 --output=shares --set=probing.base=0.5 waerden.cnf
  [[ $output == *'trial: probing'* ]]
  grep -q '^c pcudasat-icnf settings probing.base=0.5,.*choice.strategy=' shares/share-1.icnf
  run -20 "$PCUDASAT" --device=cpu --checkpoint=kept shares/share-1.icnf
  [[ $output != *trial:* && $output == *'settings: --set=probing.base=0.5,'* ]]
  grep -q '^c pcudasat-icnf settings probing.base=0.5,' kept
  run -20 "$PCUDASAT" --device=cpu --set=probing.base=0.25 shares/share-1.icnf
  [[ $output == *'settings: --set=probing.base=0.25,'* ]]
  run -20 "$PCUDASAT" --device=cpu --no-tune shares/share-1.icnf
  [[ $output != *'settings:'* ]]
}

@test "trials: an estimate is of the best candidate" {
  require_cadical
  parity_chains 300 >chains.cnf
  run -0 "$PCUDASAT" --device=cpu --no-symmetry --estimate --set=trial.estimate=100 chains.cnf
  [[ $output == *'on the simplified formula'*'estimate: exact'* ]]
}
