// What the files of NVIDIA's importer share.
#pragma once

#include "import/foreign/processors.h"

// Without "llvm.nvvm." and "__nv_".
extern const Formula nvvm_formulas[], libdevice_formulas[];

extern const Formula ptx_formulas[];

// NVVM's intrinsics and PTX spell these alike.
#define WITH_MODE(op, mode) op "." mode ".f|" op "." mode ".d"
#define PTX_DIRECTED_ARITHMETIC                                                                    \
  DIRECTED_ARITHMETIC(1, WITH_MODE, "rz"), DIRECTED_ARITHMETIC(2, WITH_MODE, "rp"),                \
      DIRECTED_ARITHMETIC(3, WITH_MODE, "rm")

LLVMValueRef build_vprintf(Site *site);
// An instruction such as vadd4.s.s.s.sat, on three words; NULL for any other.
LLVMValueRef build_video(Site *site, const char *opcode, Values sources);
// A function of libdevice such as vaddss4; NULL for any other.
LLVMValueRef build_video_call(Site *site, const char *name);
LLVMValueRef build_inline_ptx(Site *site);
