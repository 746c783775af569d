#!/bin/bash
# Starts a server, waits until it is ready, runs a load on it, and stops it.
#
#   service.sh TIMES READY LOAD WARM_UPS SERVER...
#
# Only the last load's output and status are those of this script. TIMES gets the nanoseconds
# until the server was ready, and those of that load.
times=$1 ready=$2 load=$3 warm_ups=$4
shift 4

fail() {
  echo "$1" >&2
  exit 125
}

is_ready() {
  sh -c "$ready" </dev/null >/dev/null 2>&1
}

require_server() {
  kill -0 "$server" 2>/dev/null && return
  wait "$server"
  fail "the server ended with status $? $1; it must stay in the foreground until it is stopped"
}

# A profile or an archive is written only if the server has time to exit.
# shellcheck disable=SC2317 # The trap calls it.
stop() {
  kill -TERM -- "-$server" || return
  local deadline=$((SECONDS + 15))
  # Zombies do not count, since an orphan may wait a second to be reaped.
  while grep -qE "\) [^Z] [0-9]+ $server " /proc/[0-9]*/stat && ((SECONDS < deadline)); do
    sleep 0.02
  done
  kill -KILL -- "-$server"
} 2>/dev/null

# The load must never reach a server that is not this one.
! is_ready || fail "\`ready\` succeeds before the server has started; is another one running?"

# The server leads a process group, so that all of it is stopped.
set -m
started=$(date +%s%N)
"$@" <&0 >&2 &
server=$!
set +m
trap stop EXIT

until is_ready; do
  require_server "before it was ready"
  sleep 0.01
done
answered=$(date +%s%N)

for ((round = 0; round < warm_ups; round++)); do
  sh -c "$load" </dev/null >/dev/null
done
loaded=$(date +%s%N)
sh -c "$load" </dev/null
status=$?
finished=$(date +%s%N)
require_server "under the load"
echo "$((answered - started)) $((finished - loaded))" >"$times"
exit "$status"
