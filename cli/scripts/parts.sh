#!/bin/bash
# The part of verify.sh that checks one proof on all cores. The checker has to find that 1.lrat leads
# from 0.cnf to 1.cnf, 2.lrat from that very file to 2.cnf, and so on, and that the last part refutes
# its formula. So nothing that the solver writes is taken on trust.
#
# `count` parts have come, and the first `accepted` of them have passed. `last` is the number of the
# one that leaves no formula, or -1 until it is there.
# shellcheck disable=SC2154

shopt -s lastpipe

# Whether the checker can tell that a proof leads from one formula to another.
checker_takes_parts() {
  local file=$work/trivial
  printf 'p cnf 1 1\n1 0\n' | tee -- "$file.1" >"$file.0"
  CML_HEAP_SIZE=100 check "$file.0" "$file.check" "$file.1" </dev/null && rm -- "$file".*
}

# What `progress` holds once the parts up to this one have been accepted.
progress_at() { echo "$1 $(($1 == last ? last : -1)) $origin $(seal "$work/$1.cnf")"; }

forget_parts() { rm -f -- "$work"/{progress,[0-9]*}; }

# The heap is a guess, which may prove too small.
check_part() {
  local stem=$work/$1 heap=${heaps[$1]} after=()
  (($1 == last)) || after=("$stem.cnf")
  until CML_HEAP_SIZE=$heap check "$work/$(($1 - 1)).cnf" "$stem.check" "${after[@]}" <"$stem.lrat"; do
    grep -qa 'heap space exhausted' "$stem.check" && (((heap *= 4) <= 16 * heaps[$1])) || return 1
  done
  progress_at "$1" >"$stem.progress"
}

# For the oldest part that is being checked. One that fails is dropped with all after it.
await_part() {
  local part=$((accepted + 1)) later
  if ! wait "${checkers[part]}"; then
    for ((later = count; later >= part; later--)); do rm -f -- "$work/$later".{cnf,lrat}; done
    die "part $part of the proof was not accepted: see $work/$part.check"
  fi
  mv -- "$work/$part.progress" "$work/progress" || exit
  rm -- "$work/$part".{lrat,check} "$work/$accepted.cnf"
  accepted=$part memory=$((memory + heaps[part]))
}

# Waits for a core and memory, which holds the solver up and so bounds the disk. cake_lpr runs
# through all of its heap, so it gets one that suits the part.
start_next_part() {
  local sizes
  count=$((count + 1))
  stat -c %s -- "$work/"{$((count - 1)).cnf,$count.cnf,$count.lrat} | mapfile -t sizes
  ((${#sizes[@]} == 3)) || { forget_parts && die "part $count of the proof is missing"; }
  ((sizes[1])) || last=$count
  heaps[count]=${CML_HEAP_SIZE:-$((64 + (40 * (sizes[0] + sizes[1]) + 2 * sizes[2]) / 2 ** 20))}
  memory=$((memory - heaps[count]))
  while ((count - accepted > (memory < 0 ? 1 : cores))); do await_part; done
  check_part "$count" &
  checkers[count]=$!
}

take_bytes() {
  dd iflag=fullblock,count_bytes bs=1M count="$1" of="$2" status=none || die "cannot write $2"
  [ "$(stat -c %s -- "$2")" = "$1" ]
}

# A part's formula gets its name only once all of the part is there.
read_parts() {
  local heading stem
  while stem=$work/$((count + 1)) && ((last < 0)) && read -r heading &&
    [[ $heading =~ ^part\ ([0-9]+)\ ([0-9]+)$ ]] && take_bytes "${BASH_REMATCH[1]}" "$stem.lrat" &&
    take_bytes "${BASH_REMATCH[2]}" "$stem.new" && mv -- "$stem.new" "$stem.cnf"; do
    start_next_part
  done
}

# resume FORMULA: goes on with the parts that an earlier run has left, if it had the same clauses
# and the same checker.
resume() {
  as_dimacs "$1" >"$work/input"
  origin=$(sha256sum <"$work/input") checkers=() heaps=()
  memory=$(awk '$1 == "MemAvailable:" { print int($2 / 2048) }' /proc/meminfo) # half, in MiB
  if ! { read -r accepted last _ <"$work/progress" && [[ $accepted$last =~ ^[0-9]+(-1)?$ ]] &&
    [ "$(progress_at "$accepted")" = "$(<"$work/progress")" ]; } 2>/dev/null; then
    accepted=0 last=-1
    forget_parts
    cp -- "$work/input" "$work/0.cnf" && progress_at 0 >"$work/progress" || exit
  fi
  rm -- "$work/input"
  count=$accepted
  while ((last < 0)) && [ -e "$work/$((count + 1)).cnf" ]; do start_next_part; done
}

# prove_in_parts FORMULA LOG: prints the verdict, and ends as pcudasat would. After a kill the solver
# gets the latest formula, whose refutation is all that is missing. But its models may not be the
# user's.
prove_in_parts() {
  local formula=$1 status=20
  resume "$1"
  ((count == 0)) || formula=$work/$count.cnf
  if ((last < 0)); then
    "$PCUDASAT" --no-quiet --lrat --set=lrat.parts=1 -- "$formula" /dev/fd/3 3>&1 >"$2" 2>&1 | read_parts
    status=${PIPESTATUS[0]}
  fi
  if ((status == 10)) && [ "$formula" != "$1" ]; then
    wait
    forget_parts
    prove_in_parts "$@"
  elif ((status == 10)); then
    forget_parts
    grep -a '^[sv] ' "$2"
    return 10
  elif ((last > 0)); then
    while ((accepted < last)); do await_part; done
    note "VERIFIED: the checker has accepted all $count parts of the proof"
    echo 's UNSATISFIABLE'
    return 20
  elif ((status == 0)); then
    echo 's UNKNOWN'
  else
    grep -a 'error: ' "$2" | grep -av 'Broken pipe' >&2
    die "the proof breaks off after $count parts; the same command goes on"
  fi
}
