#!/bin/sh
# Ends the processes that Afina started, runs its exit hooks, and removes the scratch folder "$1".
#
# Each child leads a session, and enters its number in "$1/sessions" before it runs. A line of
# input names a session to end, or is "all". The input ends when Afina does, however it dies.
scratch=$1
trap '' HUP INT PIPE TERM

# Prints the live processes of the sessions in "$1", and their descendants in other sessions.
members() {
  cat /proc/[0-9]*/stat 2>/dev/null | awk -v sessions=" $1 " '
    {
      pid = $1
      sub(/.*\) /, "")
      if ($1 == "Z") next
      parent[pid] = $2
      if (index(sessions, " " $4 " ")) found[pid] = 1
    }
    END {
      do {
        grown = 0
        for (pid in parent)
          if (!(pid in found) && (parent[pid] in found)) grown = found[pid] = 1
      } while (grown)
      for (pid in found) print pid
    }'
}

# A process may fork while its siblings are killed, so this repeats until none is left.
end_sessions() {
  attempts=0
  while pids=$(members "$1") && [ -n "$pids" ] && [ $((attempts += 1)) -le 200 ]; do
    # shellcheck disable=SC2086 # one argument for each process
    kill -KILL $pids 2>/dev/null
  done
}

# Once the folder has another name, a child that has yet to start cannot enter itself, and exits.
end_all() {
  mv "$scratch/sessions" "$scratch/ended" 2>/dev/null &&
    end_sessions "$(cd "$scratch/ended" && echo *)"
}

while read -r session; do
  if [ "$session" = all ]; then
    end_all
  else
    end_sessions "$session"
    rm -f "$scratch/sessions/$session"
  fi
  echo ended
done
end_all
[ ! -f "$scratch/exit-hooks" ] || sh "$scratch/exit-hooks" </dev/null >/dev/null
chmod -R u+rwX "$scratch"
rm -rf "$scratch"
