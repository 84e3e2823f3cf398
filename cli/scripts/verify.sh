#!/bin/bash
# Decides a formula on one machine, with a checker on each core: of a part of its one proof, or of a
# share.
set -eu
self=$(realpath -- "$0")
: "${PCUDASAT_CHECKER:=cake_lpr}"
# shellcheck source=cli/scripts/shares.sh
. "${self%/*}/shares.sh"
# shellcheck source=cli/scripts/parts.sh
. "${self%/*}/parts.sh"

# The jobs have a process group of their own, which ends at the first model.
if [ "${1-}" = --job ]; then
  solve_share "${@: -1}" "${@:2:$#-2}"
  if has_answer "${@: -1}" && is_decisive; then kill 0; fi
  exit
fi

# A formula's or a share's clauses as every checker reads them. SATLIB's files end in a spare zero.
as_dimacs() {
  case $(od -An -N2 -tx1 <"$1") in
    ' 1f 8b') gzip -dc ;;
    ' fd 37' | ' 5d 00') xz -dc ;;
    ' 42 5a') bzip2 -dc ;;
    ' 28 b5') zstd -dc ;;
    *) cat ;;
  esac <"$1" | tr '\r[:upper:]' '\n[:lower:]' | LC_ALL=C awk '
    NR == 1 { sub(/^\357\273\277/, "") }
    $1 == "p" && $2 == "cnf" { declared = $4 }
    $1 == "%" { over = 1 }
    over || $1 ~ /^[acp]/ { next }
    {
      for (i = 1; i <= NF && $i !~ /^c/; i++) {
        if ($i !~ /^[-+]?[0-9]+$/) exit broken = 1
        if ($i > last || -$i > last) last = $i < 0 ? -$i : $i + 0
        if ($i + 0) open = open ($i + 0) " "
        else if (open != "" || declared == "" || count != declared) { clause[++count] = open; open = "" }
      }
    }
    END {
      if (broken || open != "") exit 1
      print "p cnf", last + 0, count + 0
      for (i = 1; i <= count; i++) print clause[i] 0
    }'
  [ "${PIPESTATUS[*]}" = '0 0 0' ] || die "$1 is not plain DIMACS"
}

# Runs the command in a process group, of which nothing outlives this call.
supervise() {
  local group status=0
  set -m
  (set +em && "$@") &
  set +m
  group=$!
  trap 'kill -- "-$group" || true' HUP INT TERM
  wait $group 2>/dev/null || status=$?
  trap - HUP INT TERM
  kill -- "-$group" 2>/dev/null || true
  return $status
}

# shellcheck disable=SC2317
run_jobs() {
  for index in "${open[@]}"; do printf '%s\0' "${shares[index]}"; done |
    xargs -0 -r -n 1 -P "$cores" bash "$self" --job "$@" 2>/dev/null
}

[[ $# == [23] && ${3-1} =~ ^[1-9][0-9]*$ ]] || die 'usage: verify.sh FORMULA FOLDER [SHARES]'
[[ -f $1 ]] || die "$1 is not a file"
require xargs dd od flock
[ "$PCUDASAT_CHECKER" != cake_lpr ] || require cake_lpr
cores=$(count_cores)
first=("$2"/share-*.icnf)
if [[ ! -e ${first[0]} && $# == 2 && ! $PCUDASAT_KEEP ]]; then
  mkdir -p -- "$2/parts"
  work=$(realpath -- "$2/parts")
  exec 9>"$work/lock"
  flock -n 9 || { note "waiting for another run in $2" && flock 9; } || die "cannot lock $work/lock"
  if checker_takes_parts; then
    supervise prove_in_parts "$1" "$work/solver.log" || exit
    exit
  fi
  note 'the checker takes no proof in parts, so the formula is split'
fi
if [ ! -e "${first[0]}" ]; then
  # The other options are meant for the shares, and might not suit a split.
  PCUDASAT_OPTIONS=$(grep -oE -- '--(device[= ]+cpu|set[= ]+\S+|relaxed)' <<<"$PCUDASAT_OPTIONS" || true) \
    "$PCUDASAT" -q --no-binary --split="${3-$cores}" --output="$2" -- "$1" "$2/cover.lrat" >/dev/null
fi
find_shares "$2"
clauses=$(as_dimacs "$1")
[ "$clauses" = "$(as_dimacs "${shares[0]}")" ] || die "the shares in $2 do not have the clauses of $1"

# The jobs share the cores and the memory.
options=()
[[ $PCUDASAT_OPTIONS == *--threads* ]] || options+=(--threads=1)
[[ $PCUDASAT_OPTIONS == *lrat.window* ]] || options+=(--set=lrat.window=1024)
survey
supervise run_jobs "${options[@]}" || true
conclude
