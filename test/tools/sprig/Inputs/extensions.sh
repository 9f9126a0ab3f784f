#!/bin/bash
# usage: extensions.sh SPRIG
# Translates extensions.cl for each target, without each device feature, and within each version.
set -eu
source=$(dirname "$0")/extensions.cl
failed=0
check() {
  if ! "$sprig" "$source" -O0 -Werror -o k.spv "$@" || spirv-dis k.spv | grep -E '"_Z.* Import'; then
    echo "fails with $*"
    failed=1
  fi
}

sprig=$1
for standard in CL1.2 CL2.0 CL3.0; do
  check -cl-std=$standard -DVALIDATED --validate
  check -cl-std=$standard --target=vulkan --validate
done
check -cl-std=CL3.0 --spirv-ext=+all
check -cl-std=CL3.0 --spirv-ext=+all --spirv-max-version=1.0
check -cl-std=CL3.0 --spirv-ext=+all --triple=spirv32v1.2
check -cl-std=CL3.0 --target=vulkan --vulkan-version=1.1
check -cl-std=CL3.0 --target=vulkan --spirv-max-version=1.0
features=$("$sprig" --lacks=? 2>&1 | sed -E 's/.* takes (.*), not.*/\1/; s/\|/ /g')
[[ $features == *shaderFloat64* ]]
for feature in $features; do
  check -cl-std=CL3.0 --target=vulkan --lacks="$feature"
done
exit $failed
