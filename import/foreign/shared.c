// The formulas that several processors share. Scopes are SPIR-V's numbers: 1 is the device, 2 the
// work-group and 3 the sub-group.
#include "import/foreign/formula.h"

#define DEFINE(name, text) {name, "", text}

// What other formulas call by name.
const Formula shared_formulas[] = {
    DEFINE("local_id", "spirv.BuiltInLocalInvocationId:z(a)"),
    DEFINE("local_size", "spirv.BuiltInWorkgroupSize:z(a)"),
    DEFINE("group_id", "spirv.BuiltInWorkgroupId:z(a)"),
    DEFINE("group_count", "spirv.BuiltInNumWorkgroups:z(a)"),
    DEFINE("global_id", "spirv.BuiltInGlobalInvocationId:z(a)"),
    DEFINE("global_size", "spirv.BuiltInGlobalSize:z(a)"),
    DEFINE("local_index", "zext:i(spirv.BuiltInLocalInvocationIndex:z())"),
    DEFINE("count_in_group", "first(spirv.GroupIAdd:i(2, 0, zext:i(a)), barrier())"),
    DEFINE("any_in_group", "ne(count_in_group(a), 0)"),
    DEFINE("all_in_group", "eq(count_in_group(not(a)), 0)"),

    DEFINE("lane", "spirv.BuiltInSubgroupLocalInvocationId:i()"),
    DEFINE("shuffle", "spirv.GroupNonUniformShuffle:T(3, a, b)"),
    DEFINE("ballots", "spirv.GroupNonUniformBallot:q(3, a)"),
    DEFINE("ballot", "element(ballots(a), 0)"),
    DEFINE("two_words", "join(element(a, 0), element(a, 1))"),
    DEFINE("vote_any", "ne(and(ballot(a), b), 0)"), // (truth, mask)
    DEFINE("vote_all", "not(vote_any(not(a), b))"),
    DEFINE("vote_same", "or(vote_all(a, b), vote_all(not(a), b))"),
    DEFINE("present", "and(ballot(true()), a)"), // a mask may name lanes that have exited
    DEFINE("lanes_below", "sub(shl(1, lane()), 1)"),
    DEFINE("lanes_up_to", "sub(shl(2, lane()), 1)"),

    // PTX ISA, "shfl.sync". Each mode takes (value, b, c), and gives the value and whether the lane
    // was in range. c holds a bound and, from bit 8, the bits of a lane that number its segment.
    DEFINE("segment_bits", "and(lshr(a, 8), 31)"),
    DEFINE("in_segment", "or(and(lane(), segment_bits(b)), and(and(a, 31), xor(segment_bits(b), -1)))"),
    DEFINE("shuffle_if", "pair(shuffle(a, select(c, b, lane())), c)"),
    DEFINE("shuffle_from_above", "shuffle_if(a, b, sle(in_segment(c, c), b))"),
    DEFINE("shuffle_from_below", "shuffle_if(a, b, sle(b, in_segment(c, c)))"),
    DEFINE("shfl_up", "shuffle_from_above(a, sub(lane(), and(b, 31)), c)"),
    DEFINE("shfl_down", "shuffle_from_below(a, add(lane(), and(b, 31)), c)"),
    DEFINE("shfl_bfly", "shuffle_from_below(a, xor(lane(), and(b, 31)), c)"),
    DEFINE("shfl_idx", "shuffle_from_below(a, in_segment(b, c), c)"),
    DEFINE("all_match", "pair(select(eq(a, b), b, 0), eq(a, b))"), // (the lanes that match, mask)

    DEFINE("true", "eq(0, 0)"),
    DEFINE("not", "xor(a, true())"),
    DEFINE("join", "or(zext:l(a), shl(zext:l(b), 32))"), // (low, high)
    DEFINE("high_word", "zext:i(lshr(bitcast:l(a), 32))"),
    DEFINE("low_word", "zext:i(bitcast:l(a))"),
    DEFINE("signed24", "ashr(shl(a, 8), 8)"),
    DEFINE("smul24", "mul(signed24(a), signed24(b))"),
    DEFINE("umul24", "mul(and(a, 0xffffff), and(b, 0xffffff))"),
    DEFINE("ssad", "add(c, sub(llvm.smax(a, b), llvm.smin(a, b)))"),
    DEFINE("usad", "add(c, sub(llvm.umax(a, b), llvm.umin(a, b)))"),
    DEFINE("funnel_left", "high_word(shl(join(a, b), zext:l(c)))"), // (low, high, up to 32)
    DEFINE("funnel_right", "low_word(lshr(join(a, b), zext:l(c)))"),
    DEFINE("low_bits", "low_word(sub(shl(zext:l(1), zext:l(llvm.umin(a, 32))), 1))"),
    DEFINE("bit_field", "and(funnel_right(a, 0, llvm.umin(b, 32)), low_bits(c))"),

    // PTX ISA, "prmt": each nibble of c picks a byte, and its top bit asks for that byte's sign.
    DEFINE("byte_or_sign", "zext:i(select(ne(and(b, 8), 0), ashr(a, 7), a))"),
    DEFINE("picked_byte", "byte_or_sign(zext:c(lshr(a, zext:l(shl(and(b, 7), 3)))), b)"),
    DEFINE("picked_pair", "or(picked_byte(a, b), shl(picked_byte(a, lshr(b, 4)), 8))"),
    DEFINE("permute", "or(picked_pair(join(a, b), c), shl(picked_pair(join(a, b), lshr(c, 8)), 16))"),

    DEFINE("saturate", "llvm.minnum(llvm.maxnum(a, 0.), 1.)"),
    DEFINE("reciprocal", "fdiv(1., a)"),
    DEFINE("to_signed", "llvm.fptosi.sat:R(a)"),
    DEFINE("to_unsigned", "llvm.fptoui.sat:R(a)"),
    DEFINE("length3", "ocl.hypot(ocl.hypot(a, b), c)"),
    DEFINE("length4", "ocl.hypot(ocl.hypot(a, b), ocl.hypot(c, d))"),
    {0},
};

#define UNARY(name) {#name, "F:F", "ocl." #name "(a)"}
#define BINARY(name) {#name, "F:FF", "ocl." #name "(a, b)"}

// The maths that libdevice and OCML both have, without their prefixes and suffixes of type.
const Formula maths_formulas[] = {
    UNARY(acos), UNARY(acosh), UNARY(acospi), UNARY(asin), UNARY(asinh), UNARY(asinpi), UNARY(atan), UNARY(atanh), UNARY(atanpi),
    UNARY(cbrt), UNARY(ceil), UNARY(cos), UNARY(cosh), UNARY(cospi), UNARY(erf), UNARY(erfc), UNARY(exp), UNARY(exp2),
    UNARY(exp10), UNARY(expm1), UNARY(fabs), UNARY(floor), UNARY(lgamma), UNARY(log), UNARY(log2), UNARY(log10),
    UNARY(log1p), UNARY(logb), UNARY(round), UNARY(rsqrt), UNARY(sin), UNARY(sinh), UNARY(sinpi), UNARY(tan), UNARY(tanh), UNARY(tanpi),
    UNARY(tgamma), UNARY(trunc),
    BINARY(atan2), BINARY(copysign), BINARY(fdim), BINARY(fmax), BINARY(fmin), BINARY(fmod), BINARY(hypot),
    BINARY(nextafter), BINARY(pow), BINARY(powr), BINARY(remainder),
    {"rint|nearbyint", "F:F", "ocl.rint(a)"},
    {"sqrt|sqrt_rte|fsqrt_rn|dsqrt_rn", "F:F", "llvm.sqrt(a)"},
    {"fma|fma_rte|fma_rn|fmaf_rn|fmaf_ieee_rn", "F:FFF", "llvm.fma(a, b, c)"},
    {"add_rte|fadd_rn|dadd_rn", "F:FF", "fadd(a, b)"},
    {"sub_rte|fsub_rn|dsub_rn", "F:FF", "fsub(a, b)"},
    {"mul_rte|fmul_rn|dmul_rn", "F:FF", "fmul(a, b)"},
    {"div_rte|fdiv_rn|ddiv_rn", "F:FF", "fdiv(a, b)"},
    {"ldexp|scalbn", "F:Fi", "ocl.ldexp(a, b)"},
    {"pown|powi", "F:Fi", "ocl.pown(a, b)"},
    {"ilogb", "i:F", "ocl.ilogb:i(a)"},
    {"frexp", "F:Fp", "ocl.frexp(a, b)"},
    {"modf", "F:Fp", "ocl.modf(a, b)"},
    {"remquo", "F:FFp", "ocl.remquo(a, b, c)"},
    {"rcbrt", "F:F", "reciprocal(ocl.cbrt(a))"},
    {"rhypot", "F:FF", "reciprocal(ocl.hypot(a, b))"},
    {"len3|norm3d", "F:FFF", "length3(a, b, c)"},
    {"len4|norm4d", "F:FFFF", "length4(a, b, c, d)"},
    {"rlen3|rnorm3d", "F:FFF", "reciprocal(length3(a, b, c))"},
    {"rlen4|rnorm4d", "F:FFFF", "reciprocal(length4(a, b, c, d))"},
    {"ncdf|normcdf", "F:F", "fmul(ocl.erfc(fmul(a, -0.70710678118654752440)), 0.5)"},
    {"isnan|isnand", "R:F", "uno(a, a)"},
    {"isinf|isinfd", "R:F", "and(oeq(a, a), uno(fsub(a, a), a))"},
    {"isfinite|isfinited|finite", "R:F", "oeq(fsub(a, a), 0.)"},
    {"signbit|signbitd", "R:F", "olt(llvm.copysign(1., a), 0.)"},
    {"native_sin|fast_sin", "f:f", "ocl.native_sin(a)"},
    {"native_cos|fast_cos", "f:f", "ocl.native_cos(a)"},
    {"native_tan|fast_tan", "f:f", "ocl.native_tan(a)"},
    {"native_exp|fast_exp", "f:f", "ocl.native_exp(a)"},
    {"native_exp2", "f:f", "ocl.native_exp2(a)"},
    {"native_exp10|fast_exp10", "f:f", "ocl.native_exp10(a)"},
    {"native_log|fast_log", "f:f", "ocl.native_log(a)"},
    {"native_log2|fast_log2", "f:f", "ocl.native_log2(a)"},
    {"native_log10|fast_log10", "f:f", "ocl.native_log10(a)"},
    {"native_sqrt", "f:f", "ocl.native_sqrt(a)"},
    {"native_rsqrt", "f:f", "ocl.native_rsqrt(a)"},
    {"native_recip", "f:f", "ocl.native_recip(a)"},
    {0},
};
