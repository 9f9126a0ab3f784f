#!/bin/bash
# usage: includes-only.sh ROOT FOLDER [OTHER...]
# Prints the includes in FOLDER that lead neither to itself nor to an OTHER, and fails if there are any.
set -eu
cd "$1"
shift
includes=$(grep -rn '#include "' "$1")
IFS='|'
! grep -vE "#include \"($*)[/\"]" <<<"$includes"
