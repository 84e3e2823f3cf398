#!/bin/bash
# Solves the shares of a split with GNU parallel, a job for each GPU. Further hosts (--sshlogin) must
# see this script and the folder under the same names. PCUDASAT names the program.
set -eu
self=$(realpath -- "$0")
# shellcheck source=cli/scripts/shares.sh
. "${self%/*}/shares.sh"

# Parallel numbers its job slots across all hosts, so a job finds its GPU by a lock.
if [ "${1-}" = --job ]; then
  gpus=$2 share=$3
  for ((gpu = 0; gpu < gpus; gpu++)); do
    exec 9>"${share%/*}/.gpu-$HOSTNAME-$gpu"
    if flock --nonblock 9; then break; fi
  done
  # A lone job counts the cores itself, and heeds a container's quota.
  cores=$(count_cores) threads=()
  [[ $gpus == 1 || $PCUDASAT_OPTIONS == *--threads* ]] ||
    threads=(--threads=$(((cores + gpus - 1) / gpus)))
  DEFAULT_DEVICE=$((gpu < gpus ? gpu : RANDOM % gpus)) solve_share "$share" "${threads[@]}"
  has_answer "$share" && is_decisive # parallel halts at the first success
  exit
fi

[[ ${2-} =~ ^[1-9][0-9]*$ ]] || die 'usage: parallel.sh FOLDER GPUS-PER-HOST [PARALLEL-OPTION]...'
[[ $2 == 1 || ! $PCUDASAT_OPTIONS =~ --device[=[:space:]]+[0-9] ]] ||
  die "PCUDASAT_OPTIONS: a number for --device would put all of a host's jobs on one GPU"
require parallel
find_shares "$1"
survey
for index in "${open[@]}"; do
  printf '%s\0' "$self" --job "$2" "${shares[index]}"
done | parallel --null --max-replace-args=4 --no-run-if-empty --jobs="$2" --halt=now,success=1 \
  --termseq=TERM,2000,KILL,25 --env=PCUDASAT{,_OPTIONS,_CHECKER,_KEEP} "${@:3}" \
  bash '{1}' '{2}' '{3}' '{4}' || (($? != 255)) || die 'GNU parallel has failed'
conclude
