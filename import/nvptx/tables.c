// NVVM's intrinsics, and the functions of libdevice that are not in the shared table of maths.
#include "import/nvptx/nvptx.h"

#define REGISTER(name, text) {"read.ptx.sreg." name, "i:", text}
#define XYZ(name, text)                                                                            \
  REGISTER(name ".x", text "(0)"), REGISTER(name ".y", text "(1)"), REGISTER(name ".z", text "(2)")

#define SHUFFLE(mode)                                                                              \
  {"shfl.sync." #mode ".i32|shfl.sync." #mode ".f32", "T:iTii",                                    \
   SYNC(mode, "a", "value(shfl_" #mode "(b, c, d))")},                                             \
      {"shfl.sync." #mode ".i32p|shfl.sync." #mode ".f32p", "R:iTii",                              \
       SYNC(mode, "a", "shfl_" #mode "(b, c, d)")},                                                \
      {"shfl." #mode ".i32|shfl." #mode ".f32", "T:Tii", "value(shfl_" #mode "(a, b, c))"}
#define REDUX(name, start)                                                                         \
  {"redux.sync." name, "i:ii", SYNC(redux, "b", "fold_" name "(a, present(b), " start ")")}
#define ATOMIC(name)                                                                               \
  {"atomic." name ".gen.i.cta", "I:pI", "atomic_" name "(a, b, 2)"},                               \
      {"atomic." name ".gen.i.sys", "I:pI", "atomic_" name "(a, b, 1)"}

// Conversions in the four modes of rounding. The names end in rn, rz, and then `down` and `up`.
#define TO_INTEGER(name, down, up, types, to)                                                      \
  {name "rn", types, to ":R(llvm.roundeven(a))"}, {name "rz", types, to ":R(a)"},                  \
      {name down, types, to ":R(llvm.floor(a))"}, {name up, types, to ":R(llvm.ceil(a))"}
#define TO_FLOAT(name, down, up, types, op)                                                        \
  {name "rn", types, "spirv." op ":R(a)"}, {name "rz", types, "spirv." op "_rtz:R(a)"},            \
      {name down, types, "spirv." op "_rtn:R(a)"}, {name up, types, "spirv." op "_rtp:R(a)"}
#define NVVM_TO(name, to) TO_INTEGER(name ".", "rm", "rp", "I:R", to)
#define NVVM_FROM(name, op) TO_FLOAT(name ".", "rm", "rp", "F:R", op)

const Formula nvvm_formulas[] = {
    XYZ("tid", "local_id"),
    XYZ("ntid", "local_size"),
    XYZ("ctaid", "group_id"),
    XYZ("nctaid", "group_count"),
    REGISTER("warpsize", "W"),
    REGISTER("warpid", "udiv(local_index(), W)"),
    REGISTER("laneid", "lane()"),
    REGISTER("lanemask.eq", "shl(1, lane())"),
    REGISTER("lanemask.lt", "lanes_below()"),
    REGISTER("lanemask.le", "lanes_up_to()"),
    REGISTER("lanemask.gt", "xor(lanes_up_to(), -1)"),
    REGISTER("lanemask.ge", "xor(lanes_below(), -1)"),

    {"barrier0", "v:", "barrier()"},
    {"barrier.cta.sync.aligned.all|barrier.cta.sync.all|bar.sync|barrier.sync", "v:i", "barrier()"},
    {"barrier.cta.red.popc.aligned.all|barrier.cta.red.popc.all", "i:ib", "count_in_group(b)"},
    {"barrier.cta.red.and.aligned.all|barrier.cta.red.and.all", "b:ib", "all_in_group(b)"},
    {"barrier.cta.red.or.aligned.all|barrier.cta.red.or.all", "b:ib", "any_in_group(b)"},
    {"barrier0.popc", "i:i", "count_in_group(ne(a, 0))"},
    {"barrier0.and", "i:i", "all_in_group(ne(a, 0))"},
    {"barrier0.or", "i:i", "any_in_group(ne(a, 0))"},
    {"bar.warp.sync", "v:i", SYNC(barrier, "a", "warp_barrier()")},
    {"membar.cta", "v:", "fence(2)"},
    {"membar.gl|membar.sys", "v:", "fence(1)"},
    {"nanosleep", "v:i", "0"},

    SHUFFLE(up),
    SHUFFLE(down),
    SHUFFLE(bfly),
    SHUFFLE(idx),
    {"activemask", "i:", "ballot(true())"},
    {"vote.ballot.sync", "i:ib", SYNC(ballot, "a", "and(ballot(b), a)")},
    {"vote.any.sync", "b:ib", SYNC(any, "a", "vote_any(b, a)")},
    {"vote.all.sync", "b:ib", SYNC(all, "a", "vote_all(b, a)")},
    {"vote.uni.sync", "b:ib", SYNC(uni, "a", "vote_same(b, a)")},
    {"vote.ballot", "i:b", "ballot(a)"},
    {"vote.any", "b:b", "vote_any(a, -1)"},
    {"vote.all", "b:b", "vote_all(a, -1)"},
    {"vote.uni", "b:b", "vote_same(a, -1)"},
    {"match.any.sync.*", "i:iI", SYNC(match_any, "a", "fold_match(b, present(a), 0)")},
    {"match.all.sync.*", "R:iI",
     SYNC(match_all, "a", "all_match(fold_match(b, present(a), 0), present(a))")},
    REDUX("add", "0"),
    REDUX("and", "-1"),
    REDUX("or", "0"),
    REDUX("xor", "0"),
    REDUX("min", "0x7fffffff"),
    REDUX("max", "0x80000000"),
    REDUX("umin", "-1"),
    REDUX("umax", "0"),

    // The scoped min and max are signed, as LLVM's back end has them.
    ATOMIC("add"),
    ATOMIC("exch"),
    ATOMIC("and"),
    ATOMIC("or"),
    ATOMIC("xor"),
    ATOMIC("min"),
    ATOMIC("max"),
    ATOMIC("inc"),
    ATOMIC("dec"),
    {"atomic.add.gen.f.cta", "F:pF", "atomic_fadd(a, b, 2)"},
    {"atomic.add.gen.f.sys", "F:pF", "atomic_fadd(a, b, 1)"},
    {"atomic.cas.gen.i.cta", "I:pII", "atomic_cas(a, b, c, 2)"},
    {"atomic.cas.gen.i.sys", "I:pII", "atomic_cas(a, b, c, 1)"},
    {"ldu.global.*|ldg.global.*", "R:pi", "load:R(a)"},
    {"isspacep.global", "b:p", "is_global(a)"},
    {"isspacep.shared", "b:p", "is_local(a)"},
    {"isspacep.local", "b:p", "is_private(a)"},

    {"prmt", "i:iii", "permute(a, b, c)"},
    {"mulhi.s|mulhi.i|mulhi.ll", "I:II", "ocl.s_mul_hi(a, b)"},
    {"mulhi.us|mulhi.ui|mulhi.ull", "I:II", "ocl.u_mul_hi(a, b)"},
    {"mul24.i", "i:ii", "smul24(a, b)"},
    {"mul24.ui", "i:ii", "umul24(a, b)"},
    {"sad.s|sad.i|sad.ll", "I:III", "ssad(a, b, c)"},
    {"sad.us|sad.ui|sad.ull", "I:III", "usad(a, b, c)"},
    {"fshl.clamp", "i:iii", "funnel_left(b, a, llvm.umin(c, 32))"},
    {"fshr.clamp", "i:iii", "funnel_right(b, a, llvm.umin(c, 32))"},

    // ".ftz" has been cut from these names.
    {"add.rn.f|add.rn.d", "F:FF", "fadd(a, b)"},
    {"mul.rn.f|mul.rn.d", "F:FF", "fmul(a, b)"},
    {"div.rn.*|div.full", "F:FF", "fdiv(a, b)"},
    PTX_DIRECTED_ARITHMETIC,
    {"div.approx.f", "f:ff", "ocl.native_divide(a, b)"},
    {"fma.rn.f|fma.rn.d|fma.rn.f16|fma.rn.f16x2", "F:FFF", "llvm.fma(a, b, c)"},
    {"rcp.rn.*|rcp.approx.*", "F:F", "reciprocal(a)"},
    {"sqrt.f|sqrt.rn.*", "F:F", "llvm.sqrt(a)"},
    {"sqrt.approx.f", "f:f", "ocl.native_sqrt(a)"},
    {"rsqrt.approx.*", "F:F", "ocl.rsqrt(a)"},
    {"ex2.approx*", "f:f", "ocl.native_exp2(a)"},
    {"ex2.approx*", "F:F", "ocl.exp2(a)"},
    {"lg2.approx.f", "f:f", "ocl.native_log2(a)"},
    {"sin.approx.f", "f:f", "ocl.native_sin(a)"},
    {"cos.approx.f", "f:f", "ocl.native_cos(a)"},
    {"fmin.f|fmin.d|fmin.f16|fmin.f16x2", "F:FF", "llvm.minnum(a, b)"},
    {"fmax.f|fmax.d|fmax.f16|fmax.f16x2", "F:FF", "llvm.maxnum(a, b)"},
    {"fabs|fabs.*", "F:F", "llvm.fabs(a)"},
    {"floor.*", "F:F", "llvm.floor(a)"},
    {"ceil.*", "F:F", "llvm.ceil(a)"},
    {"trunc.*", "F:F", "llvm.trunc(a)"},
    {"round.*", "F:F", "llvm.roundeven(a)"},
    {"saturate.*", "F:F", "saturate(a)"},

    // LLVM 22 upgrades these as it reads them, and some earlier releases do not.
    {"barrier.n", "v:i", "barrier()"},
    {"atomic.load.inc.32*", "i:pi", "atomic_inc(a, b, 1)"},
    {"atomic.load.dec.32*", "i:pi", "atomic_dec(a, b, 1)"},
    {"bitcast.*", "R:T", "bitcast:R(a)"},
    {"rotate.b32|rotate.b64", "I:Ii", "llvm.fshl(a, a, zext:T(b))"},
    {"rotate.right.b64", "l:li", "llvm.fshr(a, a, zext:l(b))"},
    {"swap.lo.hi.b64", "l:l", "llvm.fshl(a, a, 32)"},

    {"d2i.hi", "i:d", "high_word(a)"},
    {"d2i.lo", "i:d", "low_word(a)"},
    {"lohi.i2d", "d:ii", "bitcast:d(join(a, b))"},
    {"f2h.rn", "s:f", "bitcast:s(fpcast:h(a))"},
    NVVM_TO("f2i", "to_signed"),
    NVVM_TO("f2ll", "to_signed"),
    NVVM_TO("d2i", "to_signed"),
    NVVM_TO("d2ll", "to_signed"),
    NVVM_TO("f2ui", "to_unsigned"),
    NVVM_TO("f2ull", "to_unsigned"),
    NVVM_TO("d2ui", "to_unsigned"),
    NVVM_TO("d2ull", "to_unsigned"),
    NVVM_FROM("i2f", "ConvertSToF"),
    NVVM_FROM("i2d", "ConvertSToF"),
    NVVM_FROM("ll2f", "ConvertSToF"),
    NVVM_FROM("ll2d", "ConvertSToF"),
    NVVM_FROM("ui2f", "ConvertUToF"),
    NVVM_FROM("ui2d", "ConvertUToF"),
    NVVM_FROM("ull2f", "ConvertUToF"),
    NVVM_FROM("ull2d", "ConvertUToF"),
    NVVM_FROM("d2f", "FConvert"),
    {0},
};

#define TO(name, types, to) TO_INTEGER(name "_", "rd", "ru", types, to)
#define FROM(name, types, op) TO_FLOAT(name "_", "rd", "ru", types, op)

const Formula libdevice_formulas[] = {
    {"abs|llabs", "I:I", "llvm.smax(a, sub(0, a))"},
    {"min|llmin", "I:II", "llvm.smin(a, b)"},
    {"max|llmax", "I:II", "llvm.smax(a, b)"},
    {"umin|ullmin", "I:II", "llvm.umin(a, b)"},
    {"umax|ullmax", "I:II", "llvm.umax(a, b)"},
    {"brev|brevll", "I:I", "llvm.bitreverse(a)"},
    {"clz|clzll", "i:I", "clz(a)"},
    {"popc|popcll", "i:I", "llvm.ctpop(a)"},
    {"ffs|ffsll", "i:I", "select(eq(a, 0), 0, llvm.ctpop(xor(a, sub(a, 1))))"},
    {"byte_perm", "i:iii", "permute(a, b, and(c, 0x7777))"},
    {"hadd", "i:ii", "ocl.s_hadd(a, b)"},
    {"rhadd", "i:ii", "ocl.s_rhadd(a, b)"},
    {"uhadd", "i:ii", "ocl.u_hadd(a, b)"},
    {"urhadd", "i:ii", "ocl.u_rhadd(a, b)"},
    {"mul24", "i:ii", "smul24(a, b)"},
    {"umul24", "i:ii", "umul24(a, b)"},
    {"mulhi|mul64hi", "I:II", "ocl.s_mul_hi(a, b)"},
    {"umulhi|umul64hi", "I:II", "ocl.u_mul_hi(a, b)"},
    {"sad", "i:iii", "ssad(a, b, c)"},
    {"usad", "i:iii", "usad(a, b, c)"},

    {"frcp_rn|drcp_rn", "F:F", "reciprocal(a)"},
    {"frsqrt_rn", "f:f", "fpcast:f(reciprocal(llvm.sqrt(fpcast:d(a))))"},
    {"saturate", "f:f", "saturate(a)"},
    {"fast_fdivide", "f:ff", "ocl.native_divide(a, b)"},
    {"fast_pow", "f:ff", "ocl.native_powr(a, b)"},
    {"fast_sincos", "v:fpp", "first(store(b, ocl.native_sin(a)), store(c, ocl.native_cos(a)))"},
    {"sincos", "v:Fpp", "store(b, ocl.sincos(a, c))"},
    {"sincospi", "v:Fpp", "first(store(b, ocl.sinpi(a)), store(c, ocl.cospi(a)))"},
    {"llrint", "l:F", "to_signed:l(llvm.roundeven(a))"},
    {"llround", "l:F", "to_signed:l(llvm.round(a))"},
    {"nan", "F:p", "fpcast:R(bitcast:f(0x7fc00000))"},
    {"norm", "F:ip", "norm:R(a, b)"},
    {"rnorm", "F:ip", "reciprocal(norm:R(a, b))"},

    {"float_as_int|float_as_uint", "i:f", "bitcast:i(a)"},
    {"int_as_float|uint_as_float", "f:i", "bitcast:f(a)"},
    {"double_as_longlong", "l:d", "bitcast:l(a)"},
    {"longlong_as_double", "d:l", "bitcast:d(a)"},
    {"double2hiint", "i:d", "high_word(a)"},
    {"double2loint", "i:d", "low_word(a)"},
    {"hiloint2double", "d:ii", "bitcast:d(join(b, a))"},
    {"float2half_rn", "s:f", "bitcast:s(fpcast:h(a))"},
    {"half2float", "f:s", "fpcast:f(bitcast:h(a))"},
    TO("float2int", "i:f", "to_signed"),
    TO("float2ll", "l:f", "to_signed"),
    TO("double2int", "i:d", "to_signed"),
    TO("double2ll", "l:d", "to_signed"),
    TO("float2uint", "i:f", "to_unsigned"),
    TO("float2ull", "l:f", "to_unsigned"),
    TO("double2uint", "i:d", "to_unsigned"),
    TO("double2ull", "l:d", "to_unsigned"),
    FROM("int2float", "f:i", "ConvertSToF"),
    FROM("int2double", "d:i", "ConvertSToF"),
    FROM("ll2float", "f:l", "ConvertSToF"),
    FROM("ll2double", "d:l", "ConvertSToF"),
    FROM("uint2float", "f:i", "ConvertUToF"),
    FROM("uint2double", "d:i", "ConvertUToF"),
    FROM("ull2float", "f:l", "ConvertUToF"),
    FROM("ull2double", "d:l", "ConvertUToF"),
    FROM("double2float", "f:d", "FConvert"),
    {0},
};
