// What the files of NVIDIA's importer share.
#pragma once

#include "import/foreign/processors.h"

// Without "llvm.nvvm." and "__nv_".
extern const Formula nvvm_formulas[], libdevice_formulas[];

extern const Formula ptx_formulas[];

LLVMValueRef build_vprintf(Site *site);
// An instruction such as vadd4.s.s.s.sat, on three words; NULL for any other.
LLVMValueRef build_video(Site *site, const char *opcode, Values sources);
LLVMValueRef build_inline_ptx(Site *site);
