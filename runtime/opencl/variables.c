// An OpenCL host cannot reach a variable, but --variable-kernels gives each a kernel that can.
#include "runtime/names.h"
#include "runtime/opencl/opencl.h"

typedef struct {
  size_t size, alignment;
} Extent;

// As OpenCL C lays it out. The types that it is made of come earlier in the module.
static Extent extent_of(const Code *code, SpirvInstruction type, const Extent *all, size_t pointer,
                        const bool *is_packed) {
  const uint32_t *operands = type.operands;
  Extent whole = {0, 1};
  switch (type.op) {
  case SpvOpTypeInt:
  case SpvOpTypeFloat:
    return (Extent){operands[0] / 8, operands[0] / 8};
  case SpvOpTypePointer:
    return (Extent){pointer, pointer};
  case SpvOpTypeVector:
    whole.size = all[operands[0]].size * (operands[1] == 3 ? 4 : operands[1]);
    return (Extent){whole.size, whole.size};
  case SpvOpTypeArray:
    type = spirv_definition(&code->spirv, operands[1]);
    return (Extent){type.op == SpvOpConstant ? all[operands[0]].size * type.operands[0] : 0,
                    all[operands[0]].alignment};
  case SpvOpTypeStruct:
    for (uint32_t i = 0; i < type.count; i++) {
      Extent member = all[operands[i]].alignment ? all[operands[i]] : (Extent){pointer, pointer};
      size_t alignment = is_packed[type.result] ? 1 : member.alignment;
      whole = (Extent){round_up(whole.size, alignment) + member.size,
                       alignment > whole.alignment ? alignment : whole.alignment};
    }
    return (Extent){round_up(whole.size, whole.alignment), whole.alignment};
  default:
    return (Extent){0};
  }
}

// 0 if the module does not tell. The two arrays are by id, and zeroed.
static size_t measure(const Code *code, const char *symbol, Extent *extents, bool *is_packed) {
  size_t pointer = sizeof(uint64_t);
  uint32_t variable = 0;
  each_spirv_instruction(at, &code->spirv) {
    if (at.op == SpvOpMemoryModel && at.operands[0] == SpvAddressingModelPhysical32)
      pointer = sizeof(uint32_t);
    else if (at.op == SpvOpName && strcmp(spirv_string(at, 1), symbol) == 0 && !variable &&
             spirv_definition(&code->spirv, at.operands[0]).op == SpvOpVariable)
      variable = at.operands[0];
    else if (at.op == SpvOpDecorate && at.operands[1] == SpvDecorationCPacked)
      is_packed[at.operands[0]] = true;
    else if (at.result)
      extents[at.result] = extent_of(code, at, extents, pointer, is_packed);
  }
  SpirvInstruction type =
      spirv_definition(&code->spirv, spirv_definition(&code->spirv, variable).type);
  return type.op == SpvOpTypePointer ? extents[type.operands[1]].size : 0;
}

static Error create_stand_in(OpenclKernel *accessor, const char *symbol) {
  const Code *code = &accessor->base.module->code;
  Extent *extents = allocate(code->spirv.bound, sizeof *extents);
  bool *is_packed = allocate(code->spirv.bound, sizeof *is_packed), has_room = extents && is_packed;
  size_t size = has_room ? measure(code, symbol, extents, is_packed) : 0;
  free(extents);
  free(is_packed);
  if (!size)
    return has_room ? NOT_FOUND("%s does not give the size of '%s'", code->name, symbol)
                    : out_of_memory();
  TRY(create_buffer(accessor->base.module->device, size, SPRIG_MEMORY_DEVICE, &accessor->variable));
  accessor->variable->is_of_module = true;
  accessor->variable->accessor = &accessor->base;
  return NULL;
}

Error find_opencl_variable(SprigModule *base, const char *name, SprigPlace *place, size_t *size) {
  Text kernel_name = {0};
  text_printf(&kernel_name, VARIABLE_KERNEL "%s", name);
  SprigKernel *found = NULL;
  Error error =
      kernel_name.has_failed ? out_of_memory() : find_kernel(base, kernel_name.data, &found);
  free(kernel_name.data);
  if (error && error->kind == SPRIG_ERROR_NOT_FOUND) {
    sprig_error_destroy(error);
    return NOT_FOUND(
        "%s has no variable '%s' that a host can reach; on OpenCL that needs --variable-kernels",
        base->code.name, name);
  }
  TRY(error);
  OpenclKernel *accessor = (OpenclKernel *)found;
  if (!accessor->variable)
    TRY(create_stand_in(accessor, name));
  *place = (SprigPlace){.buffer = accessor->variable};
  *size = accessor->variable->size;
  return NULL;
}
