// Turns the record that a kernel leaves when it traps into an error.
#pragma once

#include "runtime/objects.h"
#include "spirv/trap_record.h"

// Keeps the trap, if there is one, as the device's fault, and clears the record.
void report_trap(const SprigModule *module, TrapRecord *record);
