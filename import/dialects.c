#include "import/dialects.h"

#include "analysis/handles.h"

const Dialect *const all_dialects[] = {&friendly_dialect, &opencl_dialect, NULL};

bool cut_suffix(char *name, const char *suffix) {
  size_t length = strlen(name), suffix_length = strlen(suffix);
  if (length < suffix_length || strcmp(name + length - suffix_length, suffix) != 0)
    return false;
  name[length - suffix_length] = '\0';
  return true;
}

bool cut_at(char *place, const char *text) {
  if (!place || !starts_with(place, text))
    return false;
  memmove(place, place + strlen(text), strlen(place + strlen(text)) + 1);
  return true;
}

void cut_rounding(Callee *callee, char *name) {
  // In the order of SpvFPRoundingMode.
  static const char *const roundings[] = {"_rte", "_rtz", "_rtp", "_rtn"};
  for (int mode = 0; mode < (int)COUNT_OF(roundings); mode++)
    if (cut_suffix(name, roundings[mode]))
      callee->rounding = mode;
}

static LLVMTypeRef pointee_for_rule(const Decoder *decoder, TypeRule rule, LLVMTypeRef mangled) {
  switch (rule) {
  case POINTER_TO_RESULT:
    return decoder->result;
  case POINTER_TO_INTS:
    return shaped_like(decoder->unit->i32, decoder->result);
  case POINTER_TO_ELEMENT:
    return scalar_of(is_void(decoder->result) ? parameter_type(decoder, 0) : decoder->result);
  case POINTER_TO_HALF:
    return LLVMHalfTypeInContext(decoder->unit->llvm);
  case POINTER_TO_EVENT:
    return opencl_handle_named(decoder->unit, "event");
  case POINTER_TO_CHAR:
  case GENERIC_POINTER_TO_CHAR:
    return decoder->unit->i8;
  default:
    return mangled;
  }
}

static void describe_parameter(Decoder *decoder, unsigned index, TypeRule rule) {
  Callee *callee = decoder->callee;
  Parameter *parameter = &callee->parameters[index];
  parameter->pointee = pointee_for_rule(decoder, rule, parameter->pointee);
  parameter->fills_lanes = rule == GENTYPE || rule == INT_PER_LANE_OR_ONE;
  if (rule == BLOCK_KERNEL)
    callee->block = (uint8_t)index;
  else if (rule == SAMPLER)
    callee->image.sampler = (uint8_t)index;
  else if (rule == COORDINATE || rule == INT_COORDINATE)
    callee->image.coordinate = (uint8_t)index;
  else if (rule == TEXEL)
    callee->image.texel = (uint8_t)index;
  else if (callee->image.coordinate && !callee->image.detail_count++)
    callee->image.details = (uint8_t)index;
}

static void take_meaning(Callee *callee, const Builtin *row, NumberClass number_class) {
  callee->form = row->form;
  callee->op = (SpvOp)row->op[number_class];
  callee->extended = (ExtendedOp)row->extended[number_class];
  callee->update = (LLVMAtomicRMWBinOp)row->update[number_class];
  callee->variable = (SpvBuiltIn)row->variable;
  callee->recipe = row->recipe;
  callee->order = (SpvMemorySemanticsMask)row->order;
  callee->dimensions = row->dimensions;
  callee->atomic = row->atomic;
  callee->image_size = row->image_size;
  callee->dot = row->dot;
  if (row->form == FORM_INTEGER_DOT && !row->dot.is_packed)
    for (unsigned i = 0; i < COUNT_OF(callee->dot.is_signed); i++)
      callee->dot.is_signed[i] = callee->parameters[i].number_class == CLASS_SIGNED;
  if (row->scope)
    callee->scope = (SpvScope)row->scope;
  if (row->group_operation)
    callee->group_operation = (SpvGroupOperation)row->group_operation;
  // A clock's scope says whose clock it is, and nobody waits for it.
  bool has_scope = row->recipe & ADDS_SCOPE || row->scope;
  callee->is_convergent =
      row->form == FORM_BARRIER || (has_scope && callee->op != SpvOpReadClockKHR);
}

// Whether the row is for class `other` too, and means the same for it as for `chosen`.
static bool means_the_same(const Builtin *row, NumberClass chosen, NumberClass other) {
  return row->classes >> other & 1 && row->op[other] == row->op[chosen] &&
         row->extended[other] == row->extended[chosen] && row->update[other] == row->update[chosen];
}

bool take_row(Decoder *decoder, const Builtin *row, NumberClass number_class, unsigned extra) {
  Callee *callee = decoder->callee;
  NumberClass named = callee->number_class;
  Declared declared = {LLVMGlobalGetValueType(decoder->function), callee->parameters,
                       .takes_floats = means_the_same(row, number_class, CLASS_FLOAT) &&
                                       (named == CLASS_FLOAT || named == CLASS_OTHER),
                       .takes_integers = (means_the_same(row, number_class, CLASS_SIGNED) ||
                                          means_the_same(row, number_class, CLASS_UNSIGNED)) &&
                                         named != CLASS_FLOAT};
  if (!(row->classes >> number_class & 1) ||
      !fits_signature(decoder->unit, &declared, &row->signature, extra))
    return false;
  take_meaning(callee, row, number_class);
  callee->required_count = required_parameters(&row->signature);
  for (unsigned i = 0; i < callee->parameter_count; i++)
    describe_parameter(decoder, i, parameter_rule(&row->signature, i));
  return true;
}

void take_row_named(Decoder *decoder, BuiltinTable table, const char *name) {
  NumberClass named = decoder->callee->number_class;
  for (const Builtin *row = table.rows; row < table.rows + table.count; row++)
    if (*row->name == *name && strcmp(row->name, name) == 0 &&
        take_row(decoder, row, named == CLASS_OTHER ? CLASS_FLOAT : named, 0))
      return;
}
