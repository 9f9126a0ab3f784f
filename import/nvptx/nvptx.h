// What the files of NVIDIA's importer share.
#pragma once

#include "import/foreign/processors.h"

// Without "llvm.nvvm." and "__nv_".
extern const Formula nvvm_formulas[], libdevice_formulas[];

extern const Formula ptx_formulas[];

LLVMValueRef build_vprintf(Site *site);
LLVMValueRef build_inline_ptx(Site *site);
