#!/bin/sh
# Stands for a compiler: first on PATH under its name, or in its place by way of interpose.c. It logs
# the call for Afina, changes it as the variables of Shims.java say, and runs the real compiler.
compiler=${AFINA_REAL:-${0##*/}}
case $compiler in /*) ;; */*) compiler=$PWD/$compiler ;; esac
name=${compiler##*/}

# What it starts must not come back to it.
PATH=:$PATH:
while case $PATH in *:"$AFINA_SHIMS":*) true ;; *) false ;; esac do
  PATH=${PATH%%:"$AFINA_SHIMS":*}:${PATH#*:"$AFINA_SHIMS":}
done
PATH=${PATH#:} PATH=${PATH%:}
unset AFINA_REAL AFINA_COMPILERS

case $name in
  *++* | *cxx* | icp[cx] | CC) driver=CXX ;;
  *fort* | *f77* | *f9[05]* | *flang* | ifx | ftn | h5*fc) driver=FORTRAN ;;
  *) driver=C ;;
esac

# xargs splits a response file as the compilers do.
case " $*" in *' @'*)
  for argument; do
    shift
    if [ "${argument#@}" != "$argument" ] && [ -f "${argument#@}" ]; then
      eval "set -- \"\$@\" $(xargs -r printf '%s\n' <"${argument#@}" | sed "s/'/'\\\\''/g; s/.*/'&'/" | tr '\n' ' ')"
    else
      set -- "$@" "$argument"
    fi
  done
  ;;
esac

language='' has_object=false links=true
for argument; do
  case $argument in
    -c | -E | -S | -M | -MM | -r | -fsyntax-only) links=false ;;
    -*) ;;
    *.c) if [ $driver = CXX ]; then language=CXX; else language=C; fi ;;
    *.cc | *.cpp | *.cxx | *.c++ | *.cp | *.C | *.CPP) language=CXX ;;
    *.[fF] | *.[fF][09][0358] | *.for | *.FOR | *.ftn | *.FTN | *.fpp | *.FPP)
      language=${language:-FORTRAN}
      ;;
    *.o | *.a) has_object=true ;;
  esac
done

log=
if [ -n "$language" ]; then
  log=$(mktemp "$AFINA_CALLS/call-XXXXXX")
  printf '%s\0' "$(pwd -P)" "$compiler" "$@" >"$log"
elif $links && $has_object; then
  language=$driver
fi

# A trial build keeps its symbols for the profile. Its code is the same without them.
if [ -n "$language" ] && $links && [ -n "${AFINA_DEBUG_FLAGS-}" ]; then
  previous=
  for argument; do
    shift
    case $previous:$argument in
      -Xlinker:*) set -- "$@" "$argument" ;;
      *:-s | *:-Wl,-s | *:-Wl,--strip-all) ;;
      *) set -- "$@" "$argument" ;;
    esac
    previous=$argument
  done
fi

# A question such as --version goes to the user's compiler as it is.
if [ -n "$language" ]; then
  # Each variable holds words that are quoted for the shell.
  eval "flags=\$AFINA_${language}_FLAGS other=\$AFINA_${driver}_COMPILER"
  case $name:$AFINA_DEBUG_FLAGS in nv*:-g1) AFINA_DEBUG_FLAGS=-gopt ;; esac
  eval "set -- ${log:+$AFINA_DEBUG_FLAGS} \"\$@\" ${flags-}"
  if $links; then eval "set -- \"\$@\" $AFINA_LINK_FLAGS"; fi
  # gcc names its counts by $PWD, which may lead through a link that the prefix does not.
  case ${flags-} in *-fprofile-prefix-path=*) cd -P . || exit ;; esac
  case $name:$driver:$language in
    # A wrapper learns of the other compiler from variables of its own.
    mpi* | h5* | *:C*:FORTRAN | *:FORTRAN:C*) ;;
    *) compiler=${other:-$compiler} ;;
  esac
fi
set -- "$compiler" "$@"
eval "set -- $AFINA_LAUNCHER \"\$@\""
"$@" && exit
status=$?
[ -z "$log" ] || mv "$log" "$log.failed"
exit $status
