// CUDA's printf arrives as vprintf(format, buffer), whose buffer holds the arguments like a struct
// (PTX Writer's Guide to Interoperability, "System Calls"). The format says what their types are.
#include "import/nvptx/nvptx.h"
#include "lowering/build/strings.h"
#include "utils/llvm/extras.h"

enum { MOST_STEPS_BACK = 1024 }; // keeps the search for an argument linear

typedef struct Printing {
  Site *site;
  Values arguments;
  uint64_t offset; // of the next one in the buffer
} Printing;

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

// Texts, widths and precisions are best known as constants, so their stores are looked for.
static void take_argument(Printing *printing, char letter, bool seeks_store) {
  Unit *unit = printing->site->unit;
  LLVMTypeRef type = type_of_letter(unit, letter);
  uint64_t size = size_of(unit, type);
  printing->offset += -printing->offset % size;
  LLVMValueRef stored = seeks_store ? stored_value(printing, type) : NULL;
  Place buffer = {operand(printing->site->call, 1), .alignment = size};
  vec_push(&unit->scratch, &printing->arguments,
           stored ? stored
                  : build_load(unit, type, place_at_offset(unit, buffer, printing->offset)));
  printing->offset += size;
}

static char type_printed_by(Conversion conversion) {
  if (strchr("sp", conversion.letter))
    return 'p';
  if (strchr("aAeEfFgG", conversion.letter))
    return 'd';
  return strchr("ljzt", conversion.end[-2]) ? 'l' : 'i';
}

// The formats pass then makes the call one of OpenCL C's.
LLVMValueRef build_vprintf(Site *site) {
  Unit *unit = site->unit;
  if (!fits_call(site, "i:pp"))
    return NULL;
  size_t length;
  const char *format = llvm_constant_string(llvm_strip_casts(operand(site->call, 0)), &length);
  if (!format) {
    unit_error(unit, site->call, "the format of printf must be a string literal");
    return NULL;
  }
  Printing printing = {site, .arguments = new_values(unit, 1)};
  printing.arguments.items[0] = operand(site->call, 0);
  for (Conversion each = next_conversion(arena_text(&unit->scratch, format, length)); each.letter;
       each = next_conversion(each.end)) {
    for (unsigned i = 0; i < each.stars; i++)
      take_argument(&printing, 'i', true);
    take_argument(&printing, type_printed_by(each), each.letter == 's');
  }
  build_named_call(unit, "__spirv_ocl_printf", unit->i32, printing.arguments.items,
                   printing.arguments.count);
  return const_integer(unit->i32, printing.arguments.count - 1); // CUDA's result
}
