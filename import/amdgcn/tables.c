// AMD's intrinsics and ROCm's device libraries.
#include "import/amdgcn/amdgcn.h"

#define XYZ(name, text)                                                                            \
  {name ".x", "i:", text "(0)"}, {name ".y", "i:", text "(1)"}, {name ".z", "i:", text "(2)"}

const Formula amdgcn_formulas[] = {
    XYZ("workitem.id", "local_id"),
    XYZ("workgroup.id", "group_id"),
    {"wavefrontsize", "i:", "W"},
    {"s.barrier", "v:", "barrier()"},
    {"wave.barrier", "v:", "warp_barrier()"},
    // From LLVM 20 on, this is read as an atomicrmw.
    {"flat.atomic.fadd.*|global.atomic.fadd.*", "F:pF", "atomic_fadd(a, b, 1)"},
    {"s.sleep|sched.barrier|s.waitcnt", "v:i", "0"},
    {"s.setprio|s.nop", "v:s", "0"},
    {"is.shared", "b:p", "is_local(a)"},
    {"is.private", "b:p", "is_private(a)"},

    {"ballot", "I:b", "two_words(ballots(a))"},
    {"mbcnt.lo", "i:ii", "add(b, llvm.ctpop(and(a, low_bits(lane()))))"},
    {"mbcnt.hi", "i:ii", "add(b, llvm.ctpop(and(a, low_bits(llvm.usub.sat(lane(), 32)))))"},
    {"ds.bpermute", "i:ii", "shuffle(b, and(lshr(a, 2), sub(W, 1)))"},
    {"readlane|wave.shuffle", "T:Ti", "shuffle(a, and(b, sub(W, 1)))"},
    {"readfirstlane", "T:T", "spirv.GroupNonUniformBroadcastFirst:T(3, a)"},

    {"rcp", "F:F", "reciprocal(a)"},
    {"rsq", "F:F", "ocl.rsqrt(a)"},
    {"sqrt", "F:F", "ocl.sqrt(a)"},
    {"exp2", "F:F", "ocl.exp2(a)"},
    {"log", "F:F", "ocl.log2(a)"},
    {"sin", "F:F", "ocl.sinpi(fadd(a, a))"}, // of whole turns
    {"cos", "F:F", "ocl.cospi(fadd(a, a))"},
    {"mul.i24", "i:ii", "smul24(a, b)"},
    {"mul.u24", "i:ii", "umul24(a, b)"},
    {"ubfe", "i:iii", "bit_field(a, and(b, 31), and(c, 31))"},
    {"alignbyte", "i:iii", "funnel_right(b, a, shl(and(c, 3), 3))"},
    {0},
};

const Formula ocml_formulas[] = {
    {"sincos", "F:Fp", "ocl.sincos(a, b)"},
    {"sincospi", "F:Fp", "first(ocl.sinpi(a), store(b, ocl.cospi(a)))"},
    {"cvtrtn_f16", "h:f", "spirv.FConvert_Rhalf_rtn:h(a)"},
    {"cvtrtp_f16", "h:f", "spirv.FConvert_Rhalf_rtp:h(a)"},
    {"cvtrtz_f16", "h:f", "spirv.FConvert_Rhalf_rtz:h(a)"},
    {0},
};

const Formula ockl_formulas[] = {
    {"get_local_id", "I:i", "local_id(a)"},
    {"get_local_size", "I:i", "local_size(a)"},
    {"get_group_id", "I:i", "group_id(a)"},
    {"get_num_groups", "I:i", "group_count(a)"},
    {"get_global_id", "I:i", "global_id(a)"},
    {"get_global_size", "I:i", "global_size(a)"},
    {"lane_u32", "i:", "lane()"},
    {"activelane_u32", "i:", "spirv.GroupNonUniformBallotBitCount:i(3, 2, ballots(true()))"},
    {"wfany_i32", "I:i", "spirv.GroupNonUniformAny:b(3, ne(a, 0))"},
    {"wfall_i32", "I:i", "spirv.GroupNonUniformAll:b(3, ne(a, 0))"},
    {"wgred_add_i32", "i:i", "count_in_group(a)"},
    {"wgred_and_i32", "i:i", "first(spirv.GroupBitwiseAndKHR:i(2, 0, a), barrier())"},
    {"wgred_or_i32", "i:i", "first(spirv.GroupBitwiseOrKHR:i(2, 0, a), barrier())"},
    {"clz_u*", "I:I", "clz(a)"},
    {"popcount_u*", "I:I", "llvm.ctpop(a)"},
    {"mul24_i32", "i:ii", "smul24(a, b)"},
    {"mul24_u32", "i:ii", "umul24(a, b)"},
    {"mul_hi_i*", "I:II", "ocl.s_mul_hi(a, b)"},
    {"mul_hi_u*", "I:II", "ocl.u_mul_hi(a, b)"},
    {"fdot2", "f:xxfb", "saturate_if(d, add_product(a, b, 1, add_product(a, b, 0, c)))"},
    {"sadd_u32", "i:iii", "usad(a, b, c)"},
    {0},
};
