#include "runtime/vulkan/limits.h"

static Error check_range(const Kernel *kernel, const SprigLaunch *launch) {
  const VkPhysicalDeviceLimits *limits = &device_of(kernel)->properties.limits;
  const Reflection *facts = &kernel->layout.facts;
  const char *name = kernel->base.info.name;
  const uint64_t ids = (uint64_t)UINT32_MAX + 1;
  bool has_regions = find_fact(facts, RESOURCE(PushConstantRegionOffset));
  size_t items = 1;
  for (int d = 0; d < DIMENSIONS; d++) {
    if (launch->offset[d] && !has_regions &&
        !find_fact(facts, RESOURCE(PushConstantGlobalOffset)) &&
        !find_fact(facts, RESOURCE(SpecConstantGlobalOffset)))
      return INVALID("%s was not translated to take a global offset", name);
    if (launch->global[d] % launch->local[d] && !has_regions)
      return INVALID("%s was not translated for non-uniform ranges, so the size of a work-group "
                     "must divide the range",
                     name);
    if (launch->offset[d] > ids || launch->global[d] > ids - launch->offset[d])
      return UNSUPPORTED("the range goes past id 4294967295, and ids have 32 bits on Vulkan");
    items *= launch->local[d];
    if (launch->local[d] > limits->maxComputeWorkGroupSize[d] ||
        items > limits->maxComputeWorkGroupInvocations)
      return UNSUPPORTED("the work-group is too large for the device");
    if (launch->global[d] / launch->local[d] > limits->maxComputeWorkGroupCount[d] && !has_regions)
      return UNSUPPORTED(
          "the range has too many work-groups for the device; translate with --non-uniform");
  }
  return NULL;
}

static Error check_reach(const Kernel *kernel, const SprigLaunch *launch, const Fact *fact,
                         uint32_t limit, const char *whose) {
  SprigPlace place;
  TRY(place_of_argument(&kernel->base, launch, fact->ordinal, &place));
  size_t size = place.buffer ? place.buffer->size - place.offset : 0;
  if (size <= limit)
    return NULL;
  return argument_error(
      &kernel->base, fact->ordinal, SPRIG_ERROR_UNSUPPORTED,
      "has %zu bytes, and %s can reach only %u; translate with --physical-storage-buffers", size,
      whose, limit);
}

static Error check_memory(const Kernel *kernel, const SprigLaunch *launch) {
  const Reflection *facts = &kernel->layout.facts;
  const VkPhysicalDeviceProperties *device = &device_of(kernel)->properties;
  size_t local_size = 0;
  for (size_t i = facts->count; i--;) { // the module's own limits come last, and matter most
    const Fact *fact = &facts->facts[i];
    if (fact->kind == RESOURCE_BUFFER_LIMIT)
      TRY(check_reach(kernel, launch, fact, fact->size, kernel->base.info.name));
    else if (fact->kind == RESOURCE(ArgumentStorageBuffer))
      TRY(check_reach(kernel, launch, fact, device->limits.maxStorageBufferRange,
                      device->deviceName));
    else if (fact->kind == RESOURCE(ArgumentUniform))
      TRY(check_reach(kernel, launch, fact, device->limits.maxUniformBufferRange,
                      device->deviceName));
    else if (fact->kind == RESOURCE_LOCAL_MEMORY)
      local_size += fact->size;
    else if (fact->kind == RESOURCE(ArgumentWorkgroup))
      local_size += smaller(launch->arguments[fact->ordinal].size, UINT32_MAX);
  }
  uint32_t limit = device->limits.maxComputeSharedMemorySize;
  if (local_size > limit)
    return UNSUPPORTED("%s needs %zu bytes of local memory, and %s has %u", kernel->base.info.name,
                       local_size, device->deviceName, limit);
  return NULL;
}

static Error check_operations(const Device *device, const char *name, uint32_t operations) {
  static const char *const NAMES[] = {
      "basic",     "vote", "arithmetic",  "ballot", "shuffle", "relative shuffle",
      "clustered", "quad", "partitioned", "rotate"};
  uint32_t missing = operations & ~device->sub_groups.operations;
  for (size_t i = 0; i < COUNT_OF(NAMES); i++)
    if (missing >> i & 1)
      return UNSUPPORTED("%s needs %s operations on sub-groups, which %s lacks", name, NAMES[i],
                         device->properties.deviceName);
  return NULL;
}

static Error check_sub_groups(const Kernel *kernel, const size_t local[DIMENSIONS],
                              const Fact *fact) {
  const Device *device = device_of(kernel);
  const SubGroups *offered = &device->sub_groups;
  const char *name = kernel->base.info.name;
  uint32_t size = fact->size;
  TRY(check_operations(device, name, fact->numbers[0]));
  if (!size)
    return NULL;
  if (size < offered->least_size || size > offered->greatest_size || size & (size - 1))
    return UNSUPPORTED(
        "%s requires sub-groups of %u, and those of %s have %u to %u work-items; to emulate "
        "them, translate with --sub-group-sizes=%u,%u",
        name, size, device->properties.deviceName, offered->least_size, offered->greatest_size,
        offered->least_size, offered->greatest_size);
  // VUID-VkPipelineShaderStageCreateInfo-pNext-02757: full sub-groups need a width that is a
  // multiple of their size.
  if (local[0] % size && local[1] * local[2] > 1)
    return UNSUPPORTED(
        "%s requires full sub-groups of %u, so that must divide the width of a work-group", name,
        size);
  // VUID-VkPipelineShaderStageCreateInfo-pNext-02756
  if (offered->can_choose_size &&
      local[0] * local[1] * local[2] > (size_t)size * offered->most_in_group)
    return UNSUPPORTED("the work-group has more than the device's %u sub-groups",
                       offered->most_in_group);
  return NULL;
}

Error check_launch(const Kernel *kernel, const SprigLaunch *launch) {
  TRY(check_range(kernel, launch));
  TRY(check_memory(kernel, launch));
  const Fact *sub_groups = find_fact(&kernel->layout.facts, RESOURCE_SUB_GROUPS);
  return sub_groups ? check_sub_groups(kernel, launch->local, sub_groups) : NULL;
}

Error request_sub_groups(const Kernel *kernel, size_t width, SubGroupRequest *request) {
  const SubGroups *offered = &device_of(kernel)->sub_groups;
  const Fact *fact = find_fact(&kernel->layout.facts, RESOURCE_SUB_GROUPS);
  if (!fact)
    return NULL;
  request->size = offered->can_choose_size ? fact->size : 0;
  // A size that is left to the device may be its greatest (VUID-...-flags-02758).
  request->are_full =
      offered->can_be_full && width % (request->size ? request->size : offered->greatest_size) == 0;
  // VUID-RuntimeSpirv-OpTypeCooperativeMatrixKHR-10770
  if (!request->are_full && has_extension(&kernel->base.module->code, "SPV_KHR_cooperative_matrix"))
    return UNSUPPORTED("cooperative matrices need full sub-groups, whose size must divide the "
                       "width of a work-group");
  return NULL;
}
