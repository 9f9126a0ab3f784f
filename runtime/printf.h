// Prints what a Vulkan kernel's calls of printf have left in clspv's buffer.
#pragma once

#include "runtime/reflection.h"

// Also empties the buffer for the next run.
void print_records(const Module *module, const Reflection *facts, Bytes buffer);
