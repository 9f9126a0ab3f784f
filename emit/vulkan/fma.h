// SPV_KHR_fma, which Debian 12's SPIRV-Headers lack.
#pragma once

#include "emit/emitter.h"

enum { OP_FMA = 4427, CAPABILITY_FMA = 6030 };

// Whether a multiply-add of this width (see float_width_index) is to be OP_FMA, which is correctly
// rounded, and not GLSL.std.450's. If so, the module now needs that.
static inline bool use_fma_instruction(Emitter *e, int width) {
  if (!target_has_fma_instruction(&e->unit->target, width))
    return false;
  require_capability(&e->module, (SpvCapability)CAPABILITY_FMA);
  require_device_feature(&e->module, FEATURE_FMA16 + width);
  return true;
}
