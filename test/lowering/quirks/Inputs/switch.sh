#!/bin/bash
# usage: switch.sh QUIRKS FOLDER API QUIRK INPUT SPRIG...
# Fails unless QUIRK, and no other of those named in the file QUIRKS, changes the module for INPUT.
set -euo pipefail
all=$1 folder=$2 quirk=$4
translate=("${@:6}" "--target=$3" "$5")
# high-ids renumbers every module, so it stays on.
mapfile -t others < <(grep -vx -e "$quirk" -e high-ids "$all" | sed 's/^/--no-quirk=/')

"${translate[@]}" -o "$folder/default.spv"
"${translate[@]}" -o "$folder/others.spv" "${others[@]}"
"${translate[@]}" -o "$folder/off.spv" "--no-quirk=$quirk"
cmp "$folder/default.spv" "$folder/others.spv"
! cmp -s "$folder/default.spv" "$folder/off.spv"
