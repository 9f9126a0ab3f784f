// Reads an OpenCL kernel's parameters from its SPIR-V. A driver would take a 64-bit value for a
// buffer's handle, and crash.
#include "runtime/opencl/opencl.h"
#include "runtime/type_names.h"

static SprigArgumentKind kind_of(SpirvInstruction type) {
  if (type.op == SpvOpTypeImage)
    return SPRIG_ARGUMENT_IMAGE;
  if (type.op == SpvOpTypeSampler)
    return SPRIG_ARGUMENT_SAMPLER;
  if (type.op != SpvOpTypePointer || type.operands[0] == SpvStorageClassFunction)
    return SPRIG_ARGUMENT_VALUE;
  return type.operands[0] == SpvStorageClassWorkgroup ? SPRIG_ARGUMENT_LOCAL
                                                      : SPRIG_ARGUMENT_BUFFER;
}

// What a pointer points to says little here: the translator chooses it from the accesses.
static SprigParameter parameter_of(const SpirvModule *spirv, uint32_t type_id) {
  SpirvInstruction type = spirv_definition(spirv, type_id);
  SprigParameter parameter = {.name = "", .kind = kind_of(type)};
  size_t lanes = 1;
  if (type.op == SpvOpTypeVector) {
    lanes = type.operands[1] == 3 ? 4 : type.operands[1];
    type = spirv_definition(spirv, type.operands[0]);
  }
  if (type.op == SpvOpTypeInt || type.op == SpvOpTypeFloat) {
    parameter.number = type.op == SpvOpTypeInt ? SPRIG_NUMBER_INTEGER : SPRIG_NUMBER_FLOAT;
    parameter.number_size = type.operands[0] / 8;
    parameter.size = lanes * parameter.number_size;
  }
  return parameter;
}

// The string is "kernel_arg_base_type.KERNEL.t0,t1,". A comma inside a C++ type spoils the count.
static void take_type_names(SprigKernel *kernel, const char *text) {
  static const char START[] = "kernel_arg_base_type.";
  size_t length = strlen(kernel->info.name), commas = 0;
  if (strncmp(text, START, strlen(START)) != 0 ||
      strncmp(text += strlen(START), kernel->info.name, length) != 0 || text[length] != '.')
    return;
  text += length + 1;
  for (const char *c = text; *c; c++)
    commas += *c == ',';
  for (size_t i = 0; commas == kernel->info.parameter_count && i < commas; i++) {
    take_type_name(&kernel->parameters[i], text);
    text = strchr(text, ',') + 1;
  }
}

// `ids` are those of the parameters. Names and strings come before the first function.
static void take_names(SprigKernel *kernel, const uint32_t *ids) {
  each_spirv_instruction(at, &kernel->module->code.spirv) {
    if (at.op == SpvOpFunction)
      break;
    if (at.op == SpvOpString)
      take_type_names(kernel, spirv_string(at, 0));
    for (size_t i = 0; at.op == SpvOpName && i < kernel->info.parameter_count; i++)
      if (at.operands[0] == ids[i])
        kernel->parameters[i].name = spirv_string(at, 1);
  }
}

Error describe_opencl_parameters(SprigKernel *kernel) {
  const Code *code = &kernel->module->code;
  SpirvInstruction at = spirv_definition(&code->spirv, kernel->entry->function), type;
  TRY(find_definition(code, at.operands[at.count - 1], SpvOpTypeFunction, &type));
  size_t count = type.count - 1; // the result's type comes first
  uint32_t *ids;
  TRY(ALLOCATE(kernel->parameters, count));
  TRY(ALLOCATE(ids, count));
  for (size_t i = 0; i < count; i++)
    kernel->parameters[i] = parameter_of(&code->spirv, type.operands[1 + i]);
  for (size_t i = 0; i < count && at.op != SpvOpFunctionEnd; at = spirv_next(&code->spirv, at))
    if (at.op == SpvOpFunctionParameter)
      ids[i++] = at.result;
  kernel->info.has_parameters = true;
  kernel->info.parameter_count = count;
  take_names(kernel, ids);
  free(ids);
  return NULL;
}
