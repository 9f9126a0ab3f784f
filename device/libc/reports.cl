// Fills in the record of the first trap, and serves --check=bounds.
#include "libc.h"

#include "../../spirv/trap_record.h"

extern global TrapRecord OWN(traps);
// A count, and then the live allocations in the order of their addresses.
extern global const struct {
  ulong count, unused;
  struct {
    ulong start, size;
  } rows[];
} OWN(allocations);

__attribute__((overloadable, const)) size_t __spirv_BuiltInGlobalInvocationId(int);

// Returns whether this is the first.
int OWN(report)(uint kind, uint message, uint file, uint function, uint line) {
  global TrapRecord *record = &OWN(traps);
  uint none = TRAP_NONE;
  if (!__atomic_compare_exchange_n(&record->kind, &none, kind, false, __ATOMIC_RELAXED,
                                   __ATOMIC_RELAXED))
    return false;
  record->message = message;
  record->file = file;
  record->function = function;
  record->line = line;
#pragma unroll
  for (int i = 0; i < 3; i++)
    record->work_item[i] = __spirv_BuiltInGlobalInvocationId(i);
  return true;
}

void OWN(take_trap)(global uint *out) {
  global uint *words = (global uint *)&OWN(traps);
  for (uint i = 0; i < sizeof(TrapRecord) / sizeof(uint); i++) {
    out[i] = words[i];
    words[i] = 0;
  }
}

// Traps, unless the kind is TRAP_NONE.
__attribute__((noinline)) void OWN(bad_access)(uint kind, uint name, uint file, uint function,
                                               uint line, long offset, ulong size, uint bytes) {
  if (kind == TRAP_NONE)
    return;
  if (OWN(report)(kind, name, file, function, line)) {
    OWN(traps).offset = offset;
    OWN(traps).object_size = size;
    OWN(traps).access_size = bytes;
  }
  __builtin_trap();
}

// The start and the size of the last allocation that starts at or before an address, or zeros.
ulong2 OWN(find_allocation)(ulong address) {
  uint low = 0, high = OWN(allocations).count;
  while (low < high) {
    uint middle = (low + high) / 2;
    if (OWN(allocations).rows[middle].start <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? (ulong2)(OWN(allocations).rows[low - 1].start, OWN(allocations).rows[low - 1].size) : 0;
}
