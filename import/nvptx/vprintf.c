// CUDA's printf arrives as vprintf(format, buffer), whose buffer holds the arguments like a struct
// (PTX Writer's Guide to Interoperability, "System Calls"). The format says what their types are.
#include "import/nvptx/nvptx.h"
#include "utils/llvm/extras.h"

enum { MOST_STEPS_BACK = 1024 }; // keeps the search for an argument linear

typedef struct Printing {
  Site *site;
  Values arguments;
  uint64_t offset; // of the next one in the buffer
} Printing;

static char *literal_at(Unit *unit, LLVMValueRef pointer) {
  size_t length;
  const char *text = llvm_constant_string(llvm_strip_casts(pointer), &length);
  return text ? arena_text(&unit->scratch, text, length) : NULL;
}

// OpenCL's printf takes its texts from constant memory.
static LLVMValueRef add_literal(Unit *unit, const char *text) {
  LLVMValueRef bytes = LLVMConstStringInContext2(unit->llvm, text, strlen(text), false);
  LLVMValueRef variable =
      LLVMAddGlobalInAddressSpace(unit->module, LLVMTypeOf(bytes), "", SPACE_CONSTANT);
  LLVMSetInitializer(variable, bytes);
  LLVMSetGlobalConstant(variable, true);
  LLVMSetLinkage(variable, LLVMPrivateLinkage);
  return variable;
}

// The value that the block last stored at the next argument's place, or NULL.
static LLVMValueRef stored_value(const Printing *printing, LLVMTypeRef type) {
  LLVMModuleRef module = printing->site->unit->module;
  LLVMValueRef at = printing->site->call;
  int64_t start, offset;
  LLVMValueRef buffer = llvm_base_and_offset(module, operand(at, 1), &start);
  for (int i = 0; i < MOST_STEPS_BACK && (at = LLVMGetPreviousInstruction(at)); i++)
    if (LLVMIsAStoreInst(at) && llvm_base_and_offset(module, operand(at, 1), &offset) == buffer &&
        offset - start == (int64_t)printing->offset)
      return LLVMTypeOf(operand(at, 0)) == type ? operand(at, 0) : NULL;
  return NULL;
}

static void take_argument(Printing *printing, char letter, bool is_text) {
  Unit *unit = printing->site->unit;
  LLVMTypeRef type = type_of_letter(unit, letter);
  uint64_t size = size_of(unit, type);
  printing->offset += -printing->offset % size;
  LLVMValueRef stored = is_text ? stored_value(printing, type) : NULL;
  const char *text = stored ? literal_at(unit, stored) : NULL;
  Place buffer = {operand(printing->site->call, 1), .alignment = size};
  vec_push(&unit->scratch, &printing->arguments,
           text ? add_literal(unit, text)
                : build_load(unit, type, place_at_offset(unit, buffer, printing->offset)));
  printing->offset += size;
}

// Takes the arguments of the conversion after a %, and returns its last character. OpenCL spells
// every length of 64 bits as "l", and has none for a double.
static char *take_conversion(Printing *printing, char *at) {
  for (; *at && strchr("-+ #0123456789.*h", *at); at++)
    if (*at == '*')
      take_argument(printing, 'i', false);
  size_t length = strspn(at, "ljzt");
  char kind = at[length];
  if (!kind || kind == '%')
    return at + length - !kind;
  bool is_real = strchr("aAeEfFgG", kind), is_long = length && !is_real;
  memmove(at + is_long, at + length, strlen(at + length) + 1);
  if (is_long)
    *at++ = 'l';
  if (kind == 's' || kind == 'p')
    take_argument(printing, 'p', kind == 's');
  else
    take_argument(printing, "ild"[is_long + 2 * is_real], false);
  return at;
}

LLVMValueRef build_vprintf(Site *site) {
  Unit *unit = site->unit;
  if (LLVMGetNumArgOperands(site->call) != 2 || LLVMTypeOf(site->call) != unit->i32 ||
      !is_pointer(LLVMTypeOf(operand(site->call, 0))) ||
      !is_pointer(LLVMTypeOf(operand(site->call, 1))))
    return NULL;
  char *format = literal_at(unit, operand(site->call, 0));
  if (!format) {
    unit_error(unit, site->call, "the format of printf must be a string literal");
    return NULL;
  }
  Printing printing = {site, .arguments = new_values(unit, 1)};
  for (char *at = strchr(format, '%'); at; at = strchr(at + 1, '%'))
    at = take_conversion(&printing, at + 1);
  printing.arguments.items[0] = add_literal(unit, format);
  build_named_call(unit, "__spirv_ocl_printf", unit->i32, printing.arguments.items,
                   printing.arguments.count);
  return const_integer(unit->i32, printing.arguments.count - 1); // CUDA's result
}
