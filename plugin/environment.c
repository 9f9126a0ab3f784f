#include "plugin/environment.h"

#include <spirv/unified1/spirv.h>
#include <stdbool.h>

enum { HEADER_WORDS = 5, MULTISAMPLED_WORD = 6 };

// Whether the module uses a cl_khr extension that spirv-val's rules for OpenCL do not allow.
static bool is_beyond_the_validator(SpvOp op, const uint32_t *instruction) {
  if (op == SpvOpTypeImage)
    return instruction[MULTISAMPLED_WORD];
  return op == SpvOpCapability &&
         (instruction[1] == SpvCapabilityFloat16 || instruction[1] == SpvCapabilityInt64Atomics ||
          instruction[1] == SpvCapabilityImageMipmap ||
          instruction[1] == SpvCapabilityNamedBarrier);
}

const char *environment_of(const uint32_t *words, size_t count) {
  static const struct {
    const char *vulkan, *opencl, *universal;
  } by_version[] = {
      {"vulkan1.1", "opencl2.2", "spv1.0"},    {"vulkan1.1", "opencl2.2", "spv1.1"},
      {"vulkan1.1", "opencl2.2", "spv1.2"},    {"vulkan1.1", "spv1.3", "spv1.3"},
      {"vulkan1.1spv1.4", "spv1.4", "spv1.4"}, {"vulkan1.2", "spv1.5", "spv1.5"},
      {"vulkan1.3", "spv1.6", "spv1.6"},
  };
  uint8_t minor = (uint8_t)(words[1] >> 8);
  bool is_beyond = false;
  for (size_t at = HEADER_WORDS; at < count; at += words[at] >> SpvWordCountShift) {
    SpvOp op = (SpvOp)(words[at] & SpvOpCodeMask);
    if (op == SpvOpCapability && words[at + 1] == SpvCapabilityShader)
      return by_version[minor].vulkan;
    is_beyond |= is_beyond_the_validator(op, words + at);
  }
  return is_beyond ? by_version[minor].universal : by_version[minor].opencl;
}
