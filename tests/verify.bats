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

# in_parts CODE: the proof has several parts, in several windows. The checker runs the code first,
# with the number of the formula that it starts from in $part.
in_parts() {
  PCUDASAT_OPTIONS+=' --no-binary --engine=membrane --evolution=probing --threads=1 --no-tune'
  PCUDASAT_OPTIONS+=' --set=lrat.window=0.008,lrat.stretch=500,lrat.part=500'
  wrapped "$1"
}

refuses_parts() {
  run -1 "$script" unsat.cnf out
  [[ $output == *"$1"* && $output != *VERIFIED* && $output != *UNSATISFIABLE* ]]
}

@test "verify: one proof is checked in parts, and its verdict holds for those clauses alone" {
  in_parts '[[ $part != 2 || $CML_HEAP_SIZE != 100 ]] || exec echo CakeML heap space exhausted.'
  folder="-it's \$(touch x) {1} [a]*"
  gzip <unsat.cnf >"$folder.gz"
  run -20 "$script" "$folder.gz" "$folder"
  [[ $output =~ ^'c VERIFIED: the checker has accepted all '([0-9]+)' parts'.*$'\ns UNSATISFIABLE'$ ]]
  ((BASH_REMATCH[1] > 4))
  [ "$(grep -v trivial checked | sort -nu)" = "$(seq 0 $((BASH_REMATCH[1] - 1)))" ]
  [ ! "$(find . -name '*.lrat' -o -name x)" ]
  rm checked
  run -20 "$script" unsat.cnf "$folder"
  [ "$(cat checked)" = trivial ]
  run -10 "$script" "$ROOT/tests/labelled/formula.cnf" "$folder"
  check_answer SATISFIABLE "$ROOT/tests/labelled/formula.cnf"
}

@test "verify: a spoiled lemma and a killed checker are refusals, and a rerun goes on after the parts that passed" {
  in_parts 'if [ $part = 1 ] && mkdir spoiled; then exec < <(sed -E "0,/ 0 [0-9]+ /s// 0 /"); fi
    if [ $part = 3 ] && [ -e deadly ]; then echo s VERIFIED TRANSFORMATION; kill -9 $$; fi'
  refuses_parts 'part 2 of the proof was not accepted'
  touch deadly
  refuses_parts 'part 4 of the proof was not accepted'
  rm deadly checked
  run -20 "$script" unsat.cnf out
  [ "$(grep -v trivial checked | sort -n | head -n 1)" = 3 ]
}

@test "verify: a missing part, a planted clause and a proof that breaks off are refusals" {
  in_parts ''
  "$PCUDASAT" --lrat --set=lrat.parts=1 unsat.cnf whole >/dev/null || [ $? -eq 20 ]
  printf '#!/bin/bash\ncat parts >&3\nexit 20\n' >solver
  chmod +x solver
  forged() {
    awk '$1 == "part" { part++ } '"$1" whole >parts
    rm -rf out
    PCUDASAT=./solver refuses_parts "$2"
  }
  forged 'part != 2' 'part 2 of the proof was not accepted'
  forged 'part == 1 && after && sub(/^-[1-9] /, " " substr($1, 2) " ") { after = 0 } $1 == "p" { after = 1 } 1' \
    'part 1 of the proof was not accepted'
  forged 'part == 1 && $1 == "part" { $3 = 0 } 1' 'part 1 of the proof was not accepted'
  forged 'part < 3' 'breaks off after 2 parts'
  run -20 "$script" unsat.cnf out
}

@test "verify: after a kill the parts on the disk need no solver, and a model is of the user's formula" {
  in_parts 'while [ $part != trivial ] && [ -e held ]; do sleep 0.05; done'
  PCUDASAT_OPTIONS+=' --set=lrat.window=64,lrat.stretch=1e9,lrat.part=1e9'
  touch held
  "$script" unsat.cnf out 3>&- &
  until grep -qsx 0 checked; do sleep 0.02; done
  kill $!
  wait $! || true
  rm held
  PCUDASAT=false run -20 "$script" unsat.cnf out
  printf '#!/bin/bash\nprintf "part 0 10\\np cnf 0 0\\n" >&3\nexit 1\n' >solver
  chmod +x solver
  PCUDASAT=./solver run -1 "$script" "$ROOT/tests/labelled/formula.cnf" out
  run -10 "$script" "$ROOT/tests/labelled/formula.cnf" out
  check_answer SATISFIABLE "$ROOT/tests/labelled/formula.cnf"
}

@test "verify: a checker that takes no parts gets shares" {
  wrapped '(($# == 2)) || exit'
  taskset -c "$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)" "$script" unsat.cnf out >log ||
    [ $? -eq 20 ]
  grep -q 'VERIFIED: .* shares' log
}
