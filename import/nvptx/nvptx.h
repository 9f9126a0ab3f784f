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

// An operation that waits for the lanes of `mask` to come to one of its kind, wherever that is.
#define SYNC(kind, mask, text) "marked(members(" SYNC_##kind ", " mask "), " text ")"
#define SYNC_barrier "1"
#define SYNC_up "2"
#define SYNC_down "3"
#define SYNC_bfly "4"
#define SYNC_idx "5"
#define SYNC_ballot "6"
#define SYNC_any "7"
#define SYNC_all "8"
#define SYNC_uni "9"
#define SYNC_match_any "10"
#define SYNC_match_all "11"
#define SYNC_redux "12"

LLVMValueRef build_vprintf(Site *site);
// An instruction such as vadd4.s.s.s.sat, on three words; NULL for any other.
LLVMValueRef build_video(Site *site, const char *opcode, Values sources);
// A function of libdevice such as vaddss4; NULL for any other.
LLVMValueRef build_video_call(Site *site, const char *name);
LLVMValueRef build_inline_ptx(Site *site);
