// Has the OpenCL driver build a module.
#include "runtime/opencl/opencl.h"

#define CORRECT_ROUNDING "-cl-fp32-correctly-rounded-divide-sqrt"

static bool needs_correct_rounding(const Code *code) {
  each_spirv_op(text, &code->spirv, SpvOpString)
    if (strcmp(spirv_string(text, 0), "build_option:" CORRECT_ROUNDING) == 0)
      return true;
  return false;
}

// Intel's runtime links the builtins that take generic pointers only for OpenCL C 2.0 and later,
// even into a module that is SPIR-V already. Only a device of OpenCL 3.0 answers the query.
static bool needs_language_version(const OpenclModule *module) {
  cl_bool has_generic = false;
  clGetDeviceInfo(opencl_device(module->base.device)->handle,
                  CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, sizeof has_generic, &has_generic, NULL);
  each_spirv_op(capability, &module->base.code.spirv, SpvOpCapability)
    if (capability.count && capability.operands[0] == SpvCapabilityGenericPointer)
      return has_generic;
  return false;
}

static Error build_error(const OpenclModule *module, cl_int status) {
  cl_device_id device = opencl_device(module->base.device)->handle;
  cl_device_fp_config floats = 0;
  clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
  bool lacks_rounding =
      needs_correct_rounding(&module->base.code) && !(floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
  size_t size = 0;
  char *log;
  clGetProgramBuildInfo(module->program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  TRY(ALLOCATE(log, size + 1));
  clGetProgramBuildInfo(module->program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  Error error = make_error(
      SPRIG_ERROR_DRIVER, "OpenCL could not build %s%s (error %d)\n%s", module->base.code.name,
      lacks_rounding ? ", for which the device lacks CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT" : "",
      status, log);
  free(log);
  return error;
}

// A device that cannot round correctly fails the build (OpenCL API, "Math Intrinsics Options").
// Asking first would rule out Intel's processor runtime, which honours the option without saying
// so.
static Error build(const OpenclModule *module, const char *given) {
  Text flags = {0};
  given = given ? given : "";
  text_printf(&flags, "%s%s%s", given,
              !strstr(given, "-cl-std") && needs_language_version(module) ? " -cl-std=CL3.0" : "",
              needs_correct_rounding(&module->base.code) ? " " CORRECT_ROUNDING : "");
  cl_int status = flags.has_failed ? CL_SUCCESS
                                   : clBuildProgram(module->program, 1,
                                                    &opencl_device(module->base.device)->handle,
                                                    flags.data, NULL, NULL);
  free(flags.data);
  return status == CL_SUCCESS ? text_error(&flags) : build_error(module, status);
}

Error load_opencl_module(SprigModule *base, const SprigModuleOptions *options) {
  OpenclModule *module = (OpenclModule *)base;
  const SpirvModule *spirv = &base->code.spirv;
  cl_int status;
  module->program = clCreateProgramWithIL(opencl_device(base->device)->context, spirv->words,
                                          spirv->count * sizeof(uint32_t), &status);
  TRY(check_opencl(status, "load the module"));
  for (size_t i = 0; i < options->constant_count; i++) {
    const SprigConstant *constant = &options->constants[i];
    TRY(check_opencl(clSetProgramSpecializationConstant(module->program, constant->id,
                                                        constant->size, constant->value),
                     "set a specialization constant"));
  }
  for (size_t i = 0; !module->trap_buffer && i < base->code.entry_point_count; i++)
    if (strcmp(base->code.entry_points[i].name, TAKE_TRAP_KERNEL) == 0)
      TRY(create_buffer(base->device, sizeof(TrapRecord), SPRIG_MEMORY_DEVICE,
                        &module->trap_buffer));
  return build(module, options->driver_flags);
}

void release_opencl_module(SprigModule *base) {
  destroy_buffer(((OpenclModule *)base)->trap_buffer);
  if (((OpenclModule *)base)->program)
    clReleaseProgram(((OpenclModule *)base)->program);
}
