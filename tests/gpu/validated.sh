#!/bin/sh
# Runs a program under Vulkan's validation layer, with its checks of synchronisation, and fails if
# the layer finds anything. Usage: validated.sh PROGRAM
set -u
VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LOADER_DEBUG=layer \
    VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT "$@" >log 2>&1
status=$?
if [ $status = 77 ] || ! grep -q 'Insert.* layer.*VK_LAYER_KHRONOS_validation' log; then
    echo "skipped: no GPU device, or no validation layer"
    exit 77
fi
if grep -E 'Validation (Error|Warning)' log; then exit 1; fi
[ $status = 0 ] || cat log
exit $status
