// How deep constructs may nest. SPIR-V allows 1,023 levels (section 2.17), but lavapipe silently
// ignores conditions beyond the 80th level, so the sum of these stays below that.
#pragma once

enum {
  // From this depth on, only loops and small regions nest. All else follows in one sequence.
  FLAT_DEPTH = 44,
  SMALL_REGION = 4, // blocks
  // Loops nest no deeper, give or take one. Each may sit under a guard.
  MAX_LOOP_DEPTH = 16,
  // A driver that inlines a function nests all that follows a return.
  MAX_RETURNS = 8,
};
