#include "spirv/hints.h"

#include "spirv/builtins.h"
#include "utils/vec.h"

// Those that SPIRV-Headers lacked or has renamed are listed by number.
static const struct {
  const Grammar *grammar;
  uint32_t first, last;
} hints[] = {
    {&grammar_decorations, SpvDecorationMaxByteOffset, SpvDecorationMaxByteOffsetId},
    {&grammar_decorations, SpvDecorationNoSignedWrap, SpvDecorationNoUnsignedWrap},
    {&grammar_decorations, SpvDecorationUserSemantic, SpvDecorationUserSemantic},
    {&grammar_decorations, 5825, 5835}, // an FPGA's memories
    {&grammar_decorations, 5883, 5885}, // more of those
    {&grammar_decorations, 5899, 5919}, // its accesses, loops and pipelines; scopes of aliasing
    {&grammar_decorations, 5940, 5940}, // RuntimeAlignedINTEL
    {&grammar_decorations, 6151, 6151}, // StallFreeINTEL
    {&grammar_decorations, DECORATION_LOAD_CACHE, DECORATION_STORE_CACHE},
    {&grammar_modes, SpvExecutionModeLocalSizeHint, SpvExecutionModeLocalSizeHint},
    {&grammar_modes, SpvExecutionModeVecTypeHint, SpvExecutionModeVecTypeHint},
    {&grammar_modes, MODE_FAST_MATH_DEFAULT, MODE_FAST_MATH_DEFAULT},
    {&grammar_modes, SpvExecutionModeLocalSizeHintId, SpvExecutionModeLocalSizeHintId},
    {&grammar_modes, SpvExecutionModeMaxWorkgroupSizeINTEL,
     SpvExecutionModeSchedulerTargetFmaxMhzINTEL},
    {&grammar_modes, 6461, 6463}, // limits on registers
};

bool is_hint(const Grammar *grammar, uint32_t value) {
  for (size_t i = 0; i < COUNT_OF(hints); i++)
    if (hints[i].grammar == grammar && hints[i].first <= value && value <= hints[i].last)
      return true;
  return false;
}
