#!/usr/bin/env bats
# Checking proofs as they are written: verify.sh, and with it what the cluster scripts share.
# shellcheck disable=SC2016,SC2030,SC2031
load helpers

# The checker is cake_lpr if that is at hand, and otherwise our own.
setup() {
  cd "$BATS_TEST_TMPDIR" || return
  checker=$(command -v cake_lpr || printf '%q --lrat' "$BUILD/tests/check_proof")
  export PCUDASAT PCUDASAT_OPTIONS=--device=cpu PCUDASAT_CHECKER=$checker CML_HEAP_SIZE=100
  script=$ROOT/cli/scripts/verify.sh
  generate pigeonhole 5 >unsat.cnf
}

# wrapped CODE: the checker runs the code first, with the name of its share or the cover in $part.
wrapped() {
  printf '#!/bin/bash\npart=${1##*/} && part=${part%%%%.*}\necho $part >>checked\n%s\nexec %s "$@"\n' \
    "$1" "$checker" >wrapper
  chmod +x wrapper
  PCUDASAT_CHECKER=./wrapper
}

refuses() {
  run -1 "$script" unsat.cnf out 3
  [[ $output == *"$1"* && $output != *VERIFIED* && $output != *UNSATISFIABLE* ]]
}

@test "verify: every share and the cover are checked, and nothing large stays, whatever the names" {
  wrapped ''
  folder="-it's \$(touch x) {1} [a]*"
  mv -- unsat.cnf "$folder.cnf"
  run -20 "$script" "$folder.cnf" "$folder" 3
  [[ $output == 'c VERIFIED: '*' 3 shares '*$'\ns UNSATISFIABLE' ]]
  [ "$(sort checked | xargs)" = 'cover share-1 share-2 share-3' ]
  [ "$(find . -name '*.lrat' -printf %f)" = cover.lrat ]
  [ ! -e x ]
}

@test "verify: a model needs no checker's word, and ends the other jobs" {
  printf '#!/bin/bash\n[[ $* != *share-[23].icnf* ]] || exec sleep 1000\nexec %q "$@"\n' "$PCUDASAT" >solver
  chmod +x solver
  PCUDASAT=./solver PCUDASAT_CHECKER=false run -10 "$script" "$ROOT/tests/labelled/formula.cnf" out 3
  check_answer SATISFIABLE "$ROOT/tests/labelled/formula.cnf"
}

@test "verify: a spoiled lemma and a killed checker are refusals, and a rerun does only their shares" {
  PCUDASAT_OPTIONS+=' --no-binary'
  wrapped 'if [ $part = share-2 ] && mkdir spoiled; then exec < <(sed -E "1s/ 0 [0-9]+ / 0 /"); fi
    if [ $part = share-3 ] && mkdir killed; then echo s VERIFIED UNSAT; kill -9 $$; fi'
  refuses 'share-2.icnf was not accepted'
  [[ $output == *'share-3.icnf was not accepted'*'2 of 3 shares are unfinished'* ]]
  rm checked
  run -20 "$script" unsat.cnf out
  [ "$(sort checked | xargs)" = 'cover share-2 share-3' ]
}

@test "verify: a missing share, a lost cube, other clauses or another checker undo the verdict" {
  run -20 "$script" unsat.cnf out 3
  mv out/share-3.icnf whole
  refuses 'one whole split'
  sed '$d' whole >out/share-3.icnf
  refuses 'not a good checkpoint or share'
  # As if a faulty split had written the share so, and it had been refuted.
  resealed() {
    sed "$1" whole >out/share-3.icnf
    # shellcheck source=/dev/null
    sed -i "\$s/.*/$(. "$ROOT/cli/scripts/proofs.sh" && seal out/share-3.icnf)/" out/share-3.proof.answer
  }
  resealed '$d'
  refuses 'cover the formula was not accepted'
  resealed '/^p/a 1 0'
  refuses 'do not all have the same clauses'
  mv whole out/share-3.icnf
  PCUDASAT_CHECKER=true refuses 'was not accepted'
  generate pigeonhole 4 >unsat.cnf
  refuses 'do not have the clauses of unsat.cnf'
}

@test "verify: kept proofs are joined into one, also with shares that have no cube" {
  export PCUDASAT_KEEP=1
  run -20 "$script" unsat.cnf out 3
  "$BUILD/tests/check_proof" --lrat unsat.cnf out/joined.lrat
  generate random 3 60 --ratio 5.5 >random.cnf
  PCUDASAT_OPTIONS+=' --set=split.few_cubes=1,split.ample_cubes=1,lrat.window=0.001'
  run -20 "$script" random.cnf few 6
  grep -qx 'a 1 -1 0' few/*.icnf
  "$BUILD/tests/check_proof" --lrat random.cnf few/joined.lrat
}

@test "verify: what cannot be proved is refused before any job starts" {
  "$PCUDASAT" -q --split=3 --output=out unsat.cnf
  refuses 'there is no cover.lrat'
  PCUDASAT_OPTIONS=--count refuses 'a count has no proof'
  rm -r out
  "$PCUDASAT" -q --split=2 --output=first unsat.cnf first/cover.lrat
  PCUDASAT_KEEP=1 run -1 "$script" unsat.cnf first
  [[ $output == *'cannot be joined'* ]]
  "$PCUDASAT" -q --split=3 --output=out first/share-1.icnf out/cover.lrat
  refuses 'a part of a formula'
}
