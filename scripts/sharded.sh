#!/usr/bin/env bash
# Plays a match in shards, and merges them into one report.
#
# usage: scripts/sharded.sh SHARDS FOLDER MATCH FLAGS
#    as: scripts/sharded.sh 8 games -engine cmd=./a -engine cmd=./b -each tc=1+0.01 -rounds 4000
#
# Inside a Slurm allocation each shard is a task of srun. Elsewhere they run on this machine, one
# for each core at a time. Records and logs go to FOLDER. Repeat the command to resume.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

case ${1:-} in -h | --help) usage 0 ;; esac
[[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ ]] || usage 2 >&2
shards=$1 folder=$2
shift 2

moara=$(working_tree)
mkdir -p "$folder"

# The arguments reach this command as arguments, never as shell text.
# shellcheck disable=SC2016
shard='part=${SHARD:-$((SLURM_PROCID + 1))} moara=$1 shards=$2 folder=$3
    shift 3
    echo "Playing shard $part of $shards"
    "$moara" match "$@" -shard "$part/$shards" -resume -pgnout "file=$folder/$part.pgn" \
        >>"$folder/$part.log"'
command=(sh -c "$shard" shard "$moara" "$shards" "$folder" "$@")

status=0
if [[ -n ${SLURM_JOB_ID:-} ]]; then
    SHARD='' srun --ntasks "$shards" "${command[@]}" || status=$?
else
    seq "$shards" | xargs -P "$(cores)" -I '%PART%' env 'SHARD=%PART%' "${command[@]}" || status=$?
fi
[[ $status == 0 ]] || fail "not every shard finished; repeat the command to go on"

records=()
for ((part = 1; part <= shards; part++)); do
    records+=("$folder/$part.pgn")
done
"$moara" stats "${records[@]}"
