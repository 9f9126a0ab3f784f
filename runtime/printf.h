// Formats what a Vulkan kernel's calls of printf have left in clspv's buffer.
#pragma once

#include "runtime/reflection.h"

Error print_records(const Code *code, const Reflection *facts, Bytes buffer, Text *out,
                    Text *warnings);
