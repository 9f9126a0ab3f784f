#include "runtime/vulkan_limits.h"

static void check_range(const Launch *launch, const Reflection *facts,
                        const VkPhysicalDeviceLimits *limits) {
  bool has_regions = find_fact(facts, RESOURCE(PushConstantRegionOffset));
  bool has_offset = has_regions || find_fact(facts, RESOURCE(PushConstantGlobalOffset)) ||
                    find_fact(facts, RESOURCE(SpecConstantGlobalOffset));
  size_t items = 1;
  for (int d = 0; d < DIMENSIONS; d++) {
    if (launch->offset[d] && !has_offset)
      fail("%s was not translated to take a global offset", launch->kernel);
    if (launch->global[d] % launch->local[d] && !has_regions)
      fail("%s was not translated for non-uniform ranges, so --local must divide --global",
           launch->kernel);
    if (launch->offset[d] + launch->global[d] > (uint64_t)UINT32_MAX + 1)
      fail("the range goes past id 4294967295, and ids have 32 bits on Vulkan");
    items *= launch->local[d];
    if (launch->local[d] > limits->maxComputeWorkGroupSize[d] ||
        items > limits->maxComputeWorkGroupInvocations)
      fail("the work-group is too large for the device");
    if (launch->global[d] / launch->local[d] > limits->maxComputeWorkGroupCount[d] && !has_regions)
      fail("the range has too many work-groups for the device; translate with --non-uniform");
  }
}

static void check_buffer(const Device *device, const Launch *launch, const Fact *fact) {
  size_t size = expect_argument(launch, fact->ordinal, ARGUMENT_BUFFER)->bytes.size;
  bool is_ours = fact->kind == RESOURCE_BUFFER_LIMIT;
  uint32_t limit = is_ours ? fact->size : device->properties.limits.maxStorageBufferRange;
  if (size > limit)
    fail("argument %u has %zu bytes, and %s can reach only %u; translate with "
         "--physical-storage-buffers",
         fact->ordinal, size, is_ours ? launch->kernel : device->properties.deviceName, limit);
}

static void check_memory(const Device *device, const Launch *launch, const Reflection *facts) {
  size_t local_size = 0;
  for (size_t i = facts->count; i--;) { // the module's own limits come last, and matter most
    const Fact *fact = &facts->facts[i];
    if (fact->kind == RESOURCE_BUFFER_LIMIT || fact->kind == RESOURCE(ArgumentStorageBuffer))
      check_buffer(device, launch, fact);
    else if (fact->kind == RESOURCE_LOCAL_MEMORY)
      local_size += fact->size;
    else if (fact->kind == RESOURCE(ArgumentWorkgroup))
      local_size += expect_argument(launch, fact->ordinal, ARGUMENT_LOCAL)->bytes.size;
  }
  uint32_t limit = device->properties.limits.maxComputeSharedMemorySize;
  if (local_size > limit)
    fail("%s needs %zu bytes of local memory, and %s has %u", launch->kernel, local_size,
         device->properties.deviceName, limit);
}

static void check_operations(const Device *device, const Launch *launch, uint32_t operations) {
  static const char *const NAMES[] = {
      "basic",     "vote", "arithmetic",  "ballot", "shuffle", "relative shuffle",
      "clustered", "quad", "partitioned", "rotate"};
  uint32_t missing = operations & ~device->sub_groups.operations;
  for (size_t i = 0; i < COUNT_OF(NAMES); i++)
    if (missing >> i & 1)
      fail("%s needs %s operations on sub-groups, which %s lacks", launch->kernel, NAMES[i],
           device->properties.deviceName);
}

static void check_sub_groups(const Device *device, const Launch *launch, const Fact *fact) {
  const SubGroups *offered = &device->sub_groups;
  uint32_t size = fact->size;
  check_operations(device, launch, fact->numbers[0]);
  if (!size)
    return;
  if (size < offered->least_size || size > offered->greatest_size || size & (size - 1))
    fail("%s requires sub-groups of %u, and those of %s have %u to %u work-items; to emulate "
         "them, translate with --sub-group-sizes=%u,%u",
         launch->kernel, size, device->properties.deviceName, offered->least_size,
         offered->greatest_size, offered->least_size, offered->greatest_size);
  // VUID-VkPipelineShaderStageCreateInfo-pNext-02757: full sub-groups need a width that is a
  // multiple of their size.
  if (launch->local[0] % size && launch->local[1] * launch->local[2] > 1)
    fail("%s requires full sub-groups of %u, so that must divide the first number of --local",
         launch->kernel, size);
  // VUID-VkPipelineShaderStageCreateInfo-pNext-02756
  if (offered->can_choose_size && launch->local[0] * launch->local[1] * launch->local[2] >
                                      (size_t)size * offered->most_in_group)
    fail("the work-group has more than the device's %u sub-groups", offered->most_in_group);
}

void check_launch(const Device *device, const Launch *launch, const Reflection *facts) {
  check_range(launch, facts, &device->properties.limits);
  const Fact *kernel = find_fact(facts, RESOURCE(Kernel));
  if (kernel && kernel->number_count)
    expect_argument_count(launch, kernel->numbers[0]);
  check_memory(device, launch, facts);
  const Fact *sub_groups = find_fact(facts, RESOURCE_SUB_GROUPS);
  if (sub_groups)
    check_sub_groups(device, launch, sub_groups);
}

SubGroupRequest request_sub_groups(const Device *device, const Reflection *facts, size_t width) {
  const SubGroups *offered = &device->sub_groups;
  const Fact *fact = find_fact(facts, RESOURCE_SUB_GROUPS);
  if (!fact)
    return (SubGroupRequest){0};
  uint32_t size = offered->can_choose_size ? fact->size : 0;
  // A size that is left to the device may be its greatest (VUID-...-flags-02758).
  return (SubGroupRequest){size, offered->can_be_full &&
                                     width % (size ? size : offered->greatest_size) == 0};
}
