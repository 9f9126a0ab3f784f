// What a module that is translated with --report-traps tells its host about the first trap.
// docs/finding-bugs.md says how a host reads it.
#pragma once

#include <stdint.h>

// On Vulkan, the names of the module's buffers. On OpenCL, the kernel that copies the record out.
#define TRAPS_BUFFER "traps"
#define ALLOCATIONS_BUFFER "allocations"
#define TAKE_TRAP_KERNEL "__sprig_take_trap"
// Text number N is in an OpString, after this prefix, N and a colon. 0 stands for no text.
#define TRAP_TEXT_PREFIX "sprig.text."

typedef enum TrapKind {
  TRAP_NONE,
  TRAP_PLAIN,
  TRAP_ASSERTION,
  TRAP_BAD_READ,
  TRAP_BAD_WRITE,
  TRAP_BAD_POINTER,
} TrapKind;

typedef struct TrapRecord {
  uint32_t kind;                    // a TrapKind
  uint32_t message, file, function; // numbers of texts
  uint32_t line;
  uint32_t work_item[3]; // its global id
  int64_t offset;        // of a bad access, from the start of the object
  uint64_t object_size;
  uint32_t access_size;
  uint32_t unused[3];
} TrapRecord;
