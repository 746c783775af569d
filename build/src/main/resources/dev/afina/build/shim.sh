#!/bin/sh
# Stands first on PATH under a compiler's name. It logs the call for Afina, adds the flags of an
# instrumented build, and runs the real compiler.
compiler=${0##*/}
PATH=$AFINA_PATH

has_c=false has_fortran=false has_object=false links=true
for argument; do
  case $argument in
    -c | -E | -S | -M | -MM | -r | -fsyntax-only) links=false ;;
    -*) ;;
    *.c | *.cc | *.cpp | *.cxx | *.C) has_c=true ;;
    *.[fF] | *.[fF][09][0358] | *.for | *.FOR | *.ftn | *.FTN | *.fpp | *.FPP) has_fortran=true ;;
    *.o | *.a | @*) has_object=true ;;
  esac
done

log=
if $has_c || $has_fortran; then
  log=$(mktemp "$AFINA_CALLS/call-XXXXXX")
  printf '%s\0' "$(pwd -P)" "$compiler" "$@" >"$log"
fi

# Each variable holds words that are quoted for the shell.
if $has_c; then
  eval "set -- -g1 \"\$@\" $AFINA_C_FLAGS"
elif $has_fortran; then
  eval "set -- -g1 \"\$@\" $AFINA_FORTRAN_FLAGS"
fi
if $links && { $has_c || $has_fortran || $has_object; }; then
  eval "set -- \"\$@\" $AFINA_LINK_FLAGS"
fi
set -- "$compiler" "$@"
eval "set -- $AFINA_LAUNCHER \"\$@\""
"$@" && exit
status=$?
[ -z "$log" ] || mv "$log" "$log.failed"
exit $status
