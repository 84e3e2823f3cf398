#!/bin/bash
# Decides a formula on one machine, with a share and a checker of its proof on each core.
set -eu
self=$(realpath -- "$0")
: "${PCUDASAT_CHECKER:=cake_lpr}"
# shellcheck source=cli/scripts/shares.sh
. "${self%/*}/shares.sh"

# The jobs have a process group of their own, which ends at the first model.
if [ "${1-}" = --job ]; then
  solve_share "${@: -1}" "${@:2:$#-2}"
  if has_answer "${@: -1}" && is_decisive; then kill 0; fi
  exit
fi

# The numbers of a formula's or a share's clauses, one on each line.
literals_in() {
  case ${1,,} in
    *.gz) gzip -dc ;;
    *.xz | *.lzma) xz -dc ;;
    *.bz2) bzip2 -dc ;;
    *.zst) zstd -dc ;;
    *) cat ;;
  esac <"$1" | tr '\r' ' ' |
    awk '$1 == "%" { over = 1 } !over && $1 !~ /^[acp]/ { for (i = 1; i <= NF; i++) print $i + 0 }'
}

[[ $# == [23] && ${3-1} =~ ^[1-9][0-9]*$ ]] || die 'usage: verify.sh FORMULA FOLDER [SHARES]'
[[ -f $1 ]] || die "$1 is not a file"
require xargs cmp
cores=$(count_cores)
first=("$2"/share-*.icnf)
if [ ! -e "${first[0]}" ]; then
  # The other options are meant for the shares, and might not suit a split.
  PCUDASAT_OPTIONS=$(grep -oE -- '--(device[= ]+cpu|set[= ]+\S+|relaxed)' <<<"$PCUDASAT_OPTIONS" || true) \
    "$PCUDASAT" -q --no-binary --split="${3-$cores}" --output="$2" -- "$1" "$2/cover.lrat" >/dev/null
fi
find_shares "$2"
cmp -s <(literals_in "$1") <(literals_in "${shares[0]}") ||
  die "the shares in $2 do not have the clauses of $1"

# The jobs share the cores and the memory.
options=()
[[ $PCUDASAT_OPTIONS == *--threads* ]] || options+=(--threads=1)
[[ $PCUDASAT_OPTIONS == *lrat.window* ]] || options+=(--set=lrat.window=1024)
survey
set -m
for index in "${open[@]}"; do printf '%s\0' "${shares[index]}"; done |
  xargs -0 -r -n 1 -P "$cores" bash "$self" --job "${options[@]}" 2>/dev/null &
set +m
group=$(jobs -p)
trap 'kill -- "-$group" || true' HUP INT TERM
wait 2>/dev/null || true
trap - HUP INT TERM
conclude
