// The instructions of inline PTX, by the PTX ISA. A name has the modifiers that matter, and then a
// letter for each type: b for bits, s and u for integers, f for floats, p for predicates. In a
// signature, R is the instruction's first type and T or F its last.
#include "import/nvptx/nvptx.h"

#define INTEGERS(name) name ".s|" name ".u|" name ".b"
#define TEST(name, signed, unsigned, real)                                                         \
  {"setp." name ".s", "b:TT", signed}, {"setp." name ".u|setp." name ".b", "b:TT", unsigned}, {    \
    "setp." name ".f", "b:TT", real                                                                \
  }
#define SHUFFLE(mode)                                                                              \
  {"shfl." #mode ".b", "T:Tiii", SYNC(mode, "d", "shfl_" #mode "(a, b, c)")},                      \
      {"shfl." #mode ".b", "T:Tii", "shfl_" #mode "(a, b, c)"}
#define ATOMIC(names, op) {names, "T:pT", "atomic_" op "(a, b, 1)"}
#define ROUNDED(mode, whole)                                                                       \
  {"cvt." mode "i.s.f", "R:T", "to_signed:R(" whole "(a))"},                                       \
      {"cvt." mode "i.u.f", "R:T", "to_unsigned:R(" whole "(a))"},                                 \
      {"cvt." mode "i.f.f", "T:T", whole "(a)"}
#define DIRECTED(mode, suffix)                                                                     \
  {"cvt." mode ".f.s", "R:T", "spirv.ConvertSToF" suffix ":R(a)"},                                 \
      {"cvt." mode ".f.u", "R:T", "spirv.ConvertUToF" suffix ":R(a)"},                             \
      {"cvt." mode ".f.f", "R:T", "spirv.FConvert" suffix ":R(a)"}

const Formula ptx_formulas[] = {
    {INTEGERS("mov") "|mov.f|mov.p", "T:T", "a"},
    {INTEGERS("ld") "|ld.f", "T:p", "load:R(a)"},
    {INTEGERS("st") "|st.f", "v:pT", "store(a, b)"},
    {INTEGERS("selp") "|selp.f", "T:TTb", "select(c, a, b)"},
    ATOMIC(INTEGERS("atom.add"), "add"),
    ATOMIC("atom.add.f", "fadd"),
    ATOMIC("atom.exch.b", "exch"),
    ATOMIC("atom.and.b", "and"),
    ATOMIC("atom.or.b", "or"),
    ATOMIC("atom.xor.b", "xor"),
    ATOMIC("atom.min.s", "min"),
    ATOMIC("atom.max.s", "max"),
    ATOMIC("atom.min.u", "umin"),
    ATOMIC("atom.max.u", "umax"),
    {"atom.cas.b", "T:pTT", "atomic_cas(a, b, c, 1)"},

    {"bar|barrier", "v:i", "barrier()"},
    {"bar.warp", "v:i", SYNC(barrier, "a", "warp_barrier()")},
    {"membar.cta", "v:", "fence(2)"},
    {"membar.gl|membar.sys", "v:", "fence(1)"},
    {"trap", "v:", "llvm.trap:v()"},
    SHUFFLE(up),
    SHUFFLE(down),
    SHUFFLE(bfly),
    SHUFFLE(idx),
    {"activemask.b", "i:", "ballot(true())"},
    {"vote.ballot.b", "i:bi", SYNC(ballot, "b", "and(ballot(a), b)")},
    {"vote.any.p", "b:bi", SYNC(any, "b", "vote_any(a, b)")},
    {"vote.all.p", "b:bi", SYNC(all, "b", "vote_all(a, b)")},

    {INTEGERS("add"), "T:TT", "add(a, b)"},
    {INTEGERS("sub"), "T:TT", "sub(a, b)"},
    {INTEGERS("mul.lo"), "T:TT", "mul(a, b)"},
    {INTEGERS("mad.lo"), "T:TTT", "add(mul(a, b), c)"},
    {"mul.hi.s", "T:TT", "ocl.s_mul_hi(a, b)"},
    {"mul.hi.u", "T:TT", "ocl.u_mul_hi(a, b)"},
    {"min.s", "T:TT", "llvm.smin(a, b)"},
    {"max.s", "T:TT", "llvm.smax(a, b)"},
    {"min.u", "T:TT", "llvm.umin(a, b)"},
    {"max.u", "T:TT", "llvm.umax(a, b)"},
    {"and.b|and.p", "T:TT", "and(a, b)"},
    {"or.b|or.p", "T:TT", "or(a, b)"},
    {"xor.b|xor.p", "T:TT", "xor(a, b)"},
    {"not.b", "T:T", "xor(a, -1)"},
    {"not.p", "b:b", "not(a)"},
    {"popc.b", "i:T", "llvm.ctpop(a)"},
    {"clz.b", "i:T", "clz(a)"},
    {"brev.b", "T:T", "llvm.bitreverse(a)"},
    {"prmt.b", "i:iii", "permute(a, b, c)"},
    // These rows are for 32 bits alone, as their signatures say.
    {"shl.b", "i:ii", "funnel_left(0, a, llvm.umin(b, 32))"},
    {"shr.u|shr.b", "i:ii", "funnel_right(a, 0, llvm.umin(b, 32))"},
    {"shr.s", "i:ii", "ashr(a, llvm.umin(b, 31))"},
    {"bfe.u", "i:iii", "bit_field(a, and(b, 255), and(c, 255))"},
    {"shf.l.wrap.b", "i:iii", "llvm.fshl(b, a, c)"},
    {"shf.r.wrap.b", "i:iii", "llvm.fshr(b, a, c)"},
    {"shf.l.clamp.b", "i:iii", "funnel_left(a, b, llvm.umin(c, 32))"},
    {"shf.r.clamp.b", "i:iii", "funnel_right(a, b, llvm.umin(c, 32))"},

    {"add.f", "T:TT", "fadd(a, b)"},
    {"sub.f", "T:TT", "fsub(a, b)"},
    {"mul.f", "T:TT", "fmul(a, b)"},
    {"div.f", "T:TT", "fdiv(a, b)"},
    {"fma.f|mad.f", "T:TTT", "llvm.fma(a, b, c)"},
    PTX_DIRECTED_ARITHMETIC,
    {"add.sat.f", "T:TT", "saturate(fadd(a, b))"},
    {"sub.sat.f", "T:TT", "saturate(fsub(a, b))"},
    {"mul.sat.f", "T:TT", "saturate(fmul(a, b))"},
    {"fma.sat.f", "T:TTT", "saturate(llvm.fma(a, b, c))"},
    {"neg.f", "T:T", "fneg(a)"},
    {"abs.f", "T:T", "llvm.fabs(a)"},
    {"min.f", "T:TT", "llvm.minnum(a, b)"},
    {"max.f", "T:TT", "llvm.maxnum(a, b)"},
    {"rcp.f", "T:T", "reciprocal(a)"},
    {"sqrt.f", "T:T", "llvm.sqrt(a)"},
    {"rsqrt.f", "T:T", "ocl.rsqrt(a)"},
    {"ex2.f", "T:T", "ocl.exp2(a)"},
    {"lg2.f", "T:T", "ocl.log2(a)"},
    {"sin.f", "T:T", "ocl.sin(a)"},
    {"cos.f", "T:T", "ocl.cos(a)"},
    {"tanh.f", "T:T", "ocl.tanh(a)"},
    TEST("eq", "eq(a, b)", "eq(a, b)", "oeq(a, b)"),
    TEST("ne", "ne(a, b)", "ne(a, b)", "one(a, b)"),
    TEST("lt", "slt(a, b)", "ult(a, b)", "olt(a, b)"),
    TEST("le", "sle(a, b)", "ule(a, b)", "ole(a, b)"),
    TEST("gt", "slt(b, a)", "ult(b, a)", "olt(b, a)"),
    TEST("ge", "sle(b, a)", "ule(b, a)", "ole(b, a)"),
    {"setp.neu.f", "b:TT", "une(a, b)"},
    {"setp.nan.f", "b:TT", "uno(a, b)"},

    {"cvt.f.f", "R:T", "fpcast:R(a)"},
    {"cvt.f.s", "R:T", "sitofp:R(a)"},
    {"cvt.f.u", "R:T", "uitofp:R(a)"},
    {"cvt.s.s|cvt.u.s", "R:T", "sext:R(a)"},
    {"cvt.s.u|cvt.u.u", "R:T", "zext:R(a)"},
    ROUNDED("rn", "llvm.roundeven"),
    ROUNDED("rz", "llvm.trunc"),
    ROUNDED("rm", "llvm.floor"),
    ROUNDED("rp", "llvm.ceil"),
    DIRECTED("rz", "_rtz"),
    DIRECTED("rm", "_rtn"),
    DIRECTED("rp", "_rtp"),
    {0},
};
