#!/bin/bash
# Solves the shares of a split as a Slurm job array, and waits for it. The nodes must see this script
# and the folder under the same names. PCUDASAT names the program.
set -eu

# Slurm runs a copy of this file, perhaps without the environment (--export=NONE), so a task is told
# its options and where the original lies.
if [[ ${1-} == --task=* ]]; then
  self=$2 PCUDASAT_OPTIONS=${1#*=} PCUDASAT_CHECKER=${4-} PCUDASAT_KEEP=${5-}
else
  self=$(realpath -- "$0")
fi
# shellcheck source=cli/scripts/shares.sh
. "${self%/*}/shares.sh"

if [[ ${1-} == --task=* ]]; then
  shares=("$3"/share-*.icnf)
  share=${shares[SLURM_ARRAY_TASK_ID]}
  solve_share "$share"
  if has_answer "$share" && is_decisive; then scancel "$SLURM_ARRAY_JOB_ID"; fi
  exit "$status"
fi

# Prints `open` as ranges. Slurm takes 4,096 bytes of them, so the last may cover finished shares
# too, whose tasks end at once.
open_ranges() {
  local ranges='' first=${open[0]} last=${open[0]} index
  for index in "${open[@]}"; do
    if ((index > last + 1 && ${#ranges} < 4000)); then ranges+=$first-$last, first=$index; fi
    last=$index
  done
  echo "$ranges$first-$last"
}

[[ ${1---help} != @(-h|--help) ]] || die 'usage: slurm.sh FOLDER [SBATCH-OPTION]...'
require sbatch squeue
find_shares "$1"
name=pcudasat-$split$counting$proving
unset "${!SQUEUE_@}" # a user's default filters could hide the array
queued() { squeue --all --noheader --user="$(id -u)" --name="$name" --format=%i; }

survey
((${#open[@]})) || conclude
jobs=$(queued) || die 'cannot read the queue' # an array may be running already
if [ -z "$jobs" ]; then
  sbatch --quiet --requeue --array="$(open_ranges)" "${@:2}" --job-name="$name" \
    "$self" --task="$PCUDASAT_OPTIONS" "$self" "${shares[0]%/*}" "$PCUDASAT_CHECKER" \
    "$PCUDASAT_KEEP" || die 'Slurm has refused the job'
fi
until jobs=$(queued) && [ -z "$jobs" ]; do sleep 10; done
conclude
