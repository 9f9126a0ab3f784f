// PTX ISA, "SIMD Video Instructions", which work on the halves or the bytes of a word. Each lane is
// computed in 32 bits, and then packed, perhaps with saturation, or added to the third source.
#include "import/dialects.h"
#include "import/nvptx/nvptx.h"

// Without the number of lanes and the signs.
static const Formula operations[] = {
    {"vadd", "", "add(a, b)"},
    {"vsub", "", "sub(a, b)"},
    {"vavrg", "", "ashr(add(add(a, b), zext:i(sle(0, add(a, b)))), 1)"}, // rounds away from zero
    {"vhadd", "", "lshr(add(a, b), 1)"},                                 // libdevice alone has it
    {"vabsdiff", "", "ssad(a, b, 0)"},
    {"vmin", "", "llvm.smin(a, b)"},
    {"vmax", "", "llvm.smax(a, b)"},
    {"vset.eq", "", "zext:i(eq(a, b))"},
    {"vset.ne", "", "zext:i(ne(a, b))"},
    {"vset.lt", "", "zext:i(slt(a, b))"},
    {"vset.le", "", "zext:i(sle(a, b))"},
    {"vset.gt", "", "zext:i(slt(b, a))"},
    {"vset.ge", "", "zext:i(sle(b, a))"},
    {0},
};

static LLVMValueRef build_clamp(Unit *unit, LLVMValueRef value, unsigned width, bool is_signed) {
  int64_t end = INT64_C(1) << (width - is_signed);
  value = build_binary(unit, "llvm.smin", value, const_integer(unit->i32, end - 1));
  return build_binary(unit, "llvm.smax", value, const_integer(unit->i32, is_signed ? -end : 0));
}

LLVMValueRef build_video(Site *site, const char *opcode, Values sources) {
  Unit *unit = site->unit;
  char *name = arena_text(&unit->scratch, opcode, strlen(opcode)), *count = strpbrk(name, "24");
  bool saturates = cut_suffix(name, ".sat"), adds = !saturates && cut_suffix(name, ".add");
  unsigned width = count && *count == '2' ? 16 : 8;
  bool is_test = starts_with(name, "vset");
  bool is_signed = cut_at(count ? count + 1 : NULL, is_test ? ".s.s" : ".s.s.s");
  if (!is_signed && !cut_at(count ? count + 1 : NULL, is_test ? ".u.u" : ".u.u.u"))
    return NULL;
  cut_at(count, width == 16 ? "2" : "4");
  const Formula *row = find_formula(operations, name);
  LLVMValueRef word = adds ? sources.items[2] : const_integer(unit->i32, 0);
  for (unsigned first = 0; row && first < 32; first += width) {
    Values lanes = new_values(unit, 2);
    for (unsigned i = 0; i < lanes.count; i++)
      lanes.items[i] =
          build_resize(unit, build_bit_field(unit, sources.items[i], first, width), 32, is_signed);
    LLVMValueRef lane = build_formula(site, row->text, unit->i32, lanes);
    lane = saturates ? build_clamp(unit, lane, width, is_signed) : lane;
    if (!adds)
      lane = build_op_by(unit, LLVMShl, build_op_by(unit, LLVMAnd, lane, (1 << width) - 1), first);
    word = build_op(unit, LLVMAdd, word, lane);
  }
  return row ? word : NULL;
}

// The signature says where the first two sources come from: an argument, or zero. # in the text
// stands for the number of lanes, in which the function's name ends.
#define BY_SIGN(name, opcode, modifier)                                                            \
  {name "s", "ab", opcode "#.s.s.s" modifier}, { name "u", "ab", opcode "#.u.u.u" modifier }
#define ORDER(test)                                                                                \
  {"vset" test "s", "ab", "vset#.s.s." test}, { "vset" test "u", "ab", "vset#.u.u." test }

static const Formula functions[] = {
    {"vabs", "a0", "vabsdiff#.s.s.s"},
    {"vabsss", "a0", "vabsdiff#.s.s.s.sat"},
    {"vneg", "0a", "vsub#.s.s.s"},
    {"vnegss", "0a", "vsub#.s.s.s.sat"},
    {"vadd", "ab", "vadd#.u.u.u"},
    {"vaddss", "ab", "vadd#.s.s.s.sat"},
    {"vaddus", "ab", "vadd#.u.u.u.sat"},
    {"vsub", "ab", "vsub#.u.u.u"},
    {"vsubss", "ab", "vsub#.s.s.s.sat"},
    {"vsubus", "ab", "vsub#.u.u.u.sat"},
    {"vhaddu", "ab", "vhadd#.u.u.u"},
    {"vseteq", "ab", "vset#.u.u.eq"},
    {"vsetne", "ab", "vset#.u.u.ne"},
    BY_SIGN("vabsdiff", "vabsdiff", ""),
    BY_SIGN("vavg", "vavrg", ""),
    BY_SIGN("vmax", "vmax", ""),
    BY_SIGN("vmin", "vmin", ""),
    BY_SIGN("vsad", "vabsdiff", ".add"),
    ORDER("lt"),
    ORDER("le"),
    ORDER("gt"),
    ORDER("ge"),
    {0},
};

LLVMValueRef build_video_call(Site *site, const char *name) {
  Unit *unit = site->unit;
  char *stem = arena_text(&unit->scratch, name, strlen(name));
  bool has_halves = cut_suffix(stem, "2");
  if (!has_halves && !cut_suffix(stem, "4"))
    return NULL;
  bool fills = cut_at(stem, "vcmp"); // as vset, but a true lane has all its bits set
  const Formula *row =
      find_formula(functions, fills ? arena_printf(&unit->scratch, "vset%s", stem) : stem);
  if (!row || !fits_call(site, strchr(row->signature, 'b') ? "i:ii" : "i:i"))
    return NULL;
  Values sources = new_values(unit, 3);
  for (unsigned i = 0; i < sources.count; i++)
    sources.items[i] = row->signature[i] >= 'a'
                           ? operand(site->call, (unsigned)(row->signature[i] - 'a'))
                           : const_integer(unit->i32, 0);
  char *opcode = arena_text(&unit->scratch, row->text, strlen(row->text));
  *strchr(opcode, '#') = has_halves ? '2' : '4';
  LLVMValueRef word = build_video(site, opcode, sources);
  return fills ? build_op_by(unit, LLVMMul, word, has_halves ? 0xffff : 0xff) : word;
}
