#!/bin/bash
# Solves the shares of a split as a Slurm job array, and waits for it. The nodes must see this script
# and the folder under the same names. PCUDASAT names the program.
set -eu

# Slurm runs a copy of this file, so a task is told where the original lies.
if [ "${1-}" = --task ]; then self=$2; else self=$(realpath -- "$0"); fi
# shellcheck source=cli/scripts/shares.sh
. "${self%/*}/shares.sh"

if [ "${1-}" = --task ]; then
  shares=("$3"/share-*.icnf)
  if solve_share "${shares[SLURM_ARRAY_TASK_ID]}"; then scancel "$SLURM_ARRAY_JOB_ID"; fi
  exit
fi

[[ ${1---help} != @(-h|--help) ]] || die 'usage: slurm.sh FOLDER [SBATCH-OPTION]...'
for program in sbatch "$PCUDASAT"; do
  command -v "$program" >/dev/null || die "cannot find $program"
done
find_shares "$1"
name=pcudasat-$split
queued() { squeue --noheader --user="$(id -u)" --name="$name" --format=%i; }

find_open
((${#open[@]})) || conclude
jobs=$(queued) || die 'cannot read the queue' # an array may be running already
if [ -z "$jobs" ]; then
  sbatch --quiet --job-name="$name" --array="$(IFS=, && echo "${open[*]}")" --requeue "${@:2}" \
    "$self" --task "$self" "${shares[0]%/*}" || die 'Slurm has refused the job'
fi
while jobs=$(queued) && [ "$jobs" ]; do sleep 10; done
conclude
