#!/usr/bin/env bats
# Work that moves between devices, with mock GPUs.
# shellcheck disable=SC2030,SC2031
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  PCUDASAT=$MOCKED
  export PCUDASAT_OPTIONS='--threads=2 --stats=stats --time=20'
  PCUDASAT_OPTIONS+=' --set=race.gpu_delay=0,race.short_gpu_delay=0,search.review=0,search.frontier=16'
  generate random 4 60 --ratio 8.8 >some.cnf
  generate random 4 60 --ratio 11 >none.cnf
}

exact_count() { "$BUILD/pcudasat" -q --device=cpu --count "$1" | awk '/exact/ { print $NF }'; }

@test "queue: counts, lists and proofs survive devices that come, steal and are lost" {
  require_gmp
  "$BUILD/tests/queue" cpu counts_and_decides:60 lists_each_model_once:60 proves:30
}

@test "queue: drops the given cubes that a rival has refuted, and no others" {
  "$BUILD/tests/queue" cpu drops_what_a_rival_has_refuted:200
}

# bats test_tags=long
@test "queue: a cube with too many models to remember is never searched twice" {
  "$BUILD/tests/queue" cpu keeps_a_cube_whose_models_are_forgotten
}

@test "the CPU hands its cubes to a GPU, and takes them back when that is lost" {
  endless_formula >endless.cnf
  MOCK_GPUS=30 run -115 interrupt TERM 'without the GPU: GPU 0 fell off' 0 \
    "$PCUDASAT" --engine=membrane endless.cnf
  check_stats stats '"GPU 0 (mock)" in [device["name"] for device in devices]'
}

# bats test_tags=long
@test "a count, a list and a proof are whole after a GPU is lost, however early or late" {
  require_gmp
  models=$(exact_count some.cnf)
  for waits in 0 3 25 50; do
    export MOCK_GPUS=$waits
    counts "$models" --repeatable some.cnf
    [[ $output == *'going on without the GPU: GPU 0 fell off'* ]]
    "$PCUDASAT" -q --all --repeatable some.cnf >list || [ $? -eq 10 ]
    [ "$(grep -c ^v list) $(sort -u list | grep -c ^v)" = "$models $models" ]
    proves none.cnf --repeatable
  done
}

# bats test_tags=long
@test "several GPUs share one search, and one is enough to finish it" {
  require_gmp
  models=$(exact_count some.cnf)
  for gpus in '- - -' '20 - 45'; do
    export MOCK_GPUS=$gpus
    counts "$models" --device=all some.cnf
    check_stats stats 'membranes == sum(device["evolved"] for device in devices)'
    counts "$models" --device=2,1 some.cnf
    proves none.cnf --engine=membrane --device=all
  done
}

@test "the loss of the last GPU is an error, and the checkpoint has all that was finished" {
  require_gmp
  generate random 4 70 --ratio 8.6 >some.cnf
  MOCK_GPUS='262' refused 'fell off the bus' --device=0 --count --checkpoint=kept some.cnf
  counts "$(exact_count some.cnf)" --device=cpu --checkpoint=kept some.cnf
  [[ $output == *'going on from a checkpoint'* && $output != *' 0% done'* ]]
}

@test "a GPU that was asked for and cannot start is an error, though CDCL could go on" {
  endless_formula >endless.cnf
  MOCK_GPUS='-' refused 'there is no GPU 1' --device=0,1 endless.cnf
  MOCK_GPUS='0' refused 'fell off' --device=gpu endless.cnf
  refused 'no mock' --device=all endless.cnf
  generate random 3 2000 --ratio 40 >dense.cnf
  MOCK_GPUS='-' refused 'the search needs' --device=gpu --memory=1 --set=race.head_start=60 dense.cnf
}

@test "a GPU searches even where the other engines have the only core" {
  MOCK_GPUS='-' run -20 "$PCUDASAT" --threads=1 --device=gpu -v none.cnf
  [[ $output != *'membrane 0'* ]]
}

@test "the GPU waits longer on a large formula, unless that is a circuit to enumerate" {
  require_cadical
  PCUDASAT_OPTIONS+=',race.large=1000,race.large_gpu_delay=100'
  endless_formula >endless.cnf
  run -115 interrupt TERM 'cdcl 1' 0.1 "$PCUDASAT" -v endless.cnf
  [[ $output != *'without the GPU'* ]]
  generate miter 20 >miter.cnf
  run -115 interrupt TERM 'without the GPU' 0 "$PCUDASAT" miter.cnf
}

@test "what uses one device refuses several" {
  for option in --estimate -s1 --repeatable --trace; do
    refused 'cannot go with several GPUs' --device=0,1 "$option" none.cnf
  done
  refused 'takes auto|cpu|gpu|all|N' --device=0, none.cnf
}
