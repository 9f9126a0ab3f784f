// Launches kernels on Vulkan. A range that the group size does not divide becomes up to eight
// regions, each with a pipeline and a dispatch of its own.
#include "runtime/backend.h"
#include "runtime/printf.h"
#include "runtime/vulkan_arguments.h"
#include "runtime/vulkan_limits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Every device has four descriptor sets.
enum { SETS = 4, MAX_REGIONS = 1 << DIMENSIONS, DEFAULT_GROUP_SIZE = 64 };

typedef struct {
  Context context;
  const Module *module;
  Reflection reflection;
  VkShaderModule shader;
} VulkanSession;

// The Vulkan objects of one launch.
typedef struct {
  VkDevice device;
  VkDescriptorSetLayout set_layouts[SETS];
  VkDescriptorPool descriptor_pool;
  VkDescriptorSet sets[SETS];
  VkPipelineLayout layout;
  VkPipeline pipelines[MAX_REGIONS];
  VkCommandPool command_pool;
  VkCommandBuffer commands;
} Dispatch;

static void *open_vulkan(const Settings *settings, const Module *module) {
  VulkanSession *session = allocate(1, sizeof(VulkanSession));
  session->module = module;
  session->reflection = read_reflection(module);
  for (size_t i = 0; i < settings->variable_count; i++)
    find_variable(&session->reflection, &settings->variables[i]);
  bool uses_sub_groups = find_fact(&session->reflection, RESOURCE_SUB_GROUPS);
  session->context =
      (Context){.settings = settings, .device = open_device(settings, module, uses_sub_groups)};
  const Device *device = &session->context.device;
  Bytes code = with_execution_mode(module, device->reconvergence);
  check_vulkan(vkCreateShaderModule(device->handle,
                                    INFO(VkShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO,
                                         .codeSize = code.size, .pCode = (const void *)code.data),
                                    NULL, &session->shader),
               "load the module");
  free(code.data);
  return session;
}

static const char *device_name(const void *session) {
  return ((const VulkanSession *)session)->context.device.properties.deviceName;
}

static void close_vulkan(void *opaque) {
  VulkanSession *session = opaque;
  Context *context = &session->context;
  for (size_t i = 0; i < context->data_count; i++)
    destroy_buffer(&context->device, &context->data[i].buffer);
  vkDestroyShaderModule(context->device.handle, session->shader, NULL);
  close_device(&context->device);
  free(context->data);
  free(session->reflection.facts);
  free(session);
}

static void choose_group_size(Launch *launch, const Reflection *facts) {
  const Fact *required = find_fact(facts, RESOURCE(PropertyRequiredWorkgroupSize));
  if (required)
    require_group_size(
        launch, (size_t[]){required->numbers[0], required->numbers[1], required->numbers[2]});
  if (launch->local[0])
    return;
  launch->local[0] = DEFAULT_GROUP_SIZE;
  while (launch->global[0] % launch->local[0])
    launch->local[0]--;
}

// Bit d of the index chooses the remainder of dimension d. False when the region is empty.
static bool find_region(const Launch *launch, unsigned index, Region *region) {
  for (int d = 0; d < DIMENSIONS; d++) {
    size_t whole_groups = launch->global[d] / launch->local[d];
    bool remainder = index >> d & 1;
    region->first_group[d] = remainder ? whole_groups : 0;
    region->first_item[d] = launch->offset[d] + (region->first_group[d] * launch->local[d]);
    region->group_size[d] = remainder ? launch->global[d] % launch->local[d] : launch->local[d];
    region->groups[d] = remainder ? 1 : whole_groups;
    if (!region->group_size[d] || !region->groups[d])
      return false;
  }
  return true;
}

static void create_set_layout(Dispatch *dispatch, const Arguments *arguments, uint32_t set) {
  VkDescriptorSetLayoutBinding *members = allocate(arguments->binding_count, sizeof *members);
  uint32_t count = 0;
  for (size_t i = 0; i < arguments->binding_count; i++) {
    const Binding *binding = &arguments->bindings[i];
    if (binding->set >= SETS)
      fail("descriptor set %u is beyond the %d that are supported", binding->set, SETS);
    if (binding->set == set)
      members[count++] = (VkDescriptorSetLayoutBinding){binding->binding, binding->type, 1,
                                                        VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  }
  check_vulkan(vkCreateDescriptorSetLayout(dispatch->device,
                                           INFO(VkDescriptorSetLayoutCreateInfo,
                                                DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                .bindingCount = count, .pBindings = members),
                                           NULL, &dispatch->set_layouts[set]),
               "lay out the descriptors");
  free(members);
}

static void create_layout(Dispatch *dispatch, const Arguments *arguments) {
  for (uint32_t set = 0; set < SETS; set++)
    create_set_layout(dispatch, arguments, set);
  VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                               (uint32_t)arguments->push_constants.size};
  check_vulkan(
      vkCreatePipelineLayout(dispatch->device,
                             INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO,
                                  .setLayoutCount = SETS, .pSetLayouts = dispatch->set_layouts,
                                  .pushConstantRangeCount = 1, .pPushConstantRanges = &range),
                             NULL, &dispatch->layout),
      "lay out the pipeline");
}

static void create_descriptors(Dispatch *dispatch, const Arguments *arguments) {
  uint32_t most = (uint32_t)arguments->binding_count + 1;
  VkDescriptorPoolSize sizes[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1];
  for (VkDescriptorType type = 0; type < COUNT_OF(sizes); type++)
    sizes[type] = (VkDescriptorPoolSize){type, most};
  check_vulkan(vkCreateDescriptorPool(dispatch->device,
                                      INFO(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO,
                                           .maxSets = SETS, .poolSizeCount = COUNT_OF(sizes),
                                           .pPoolSizes = sizes),
                                      NULL, &dispatch->descriptor_pool),
               "create a descriptor pool");
  check_vulkan(vkAllocateDescriptorSets(
                   dispatch->device,
                   INFO(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO,
                        .descriptorPool = dispatch->descriptor_pool, .descriptorSetCount = SETS,
                        .pSetLayouts = dispatch->set_layouts),
                   dispatch->sets),
               "allocate descriptors");
  for (size_t i = 0; i < arguments->binding_count; i++) {
    const Binding *binding = &arguments->bindings[i];
    VkDescriptorBufferInfo whole = {binding->buffer.handle, 0, binding->buffer.size};
    VkDescriptorImageInfo image = {binding->sampler, binding->view, VK_IMAGE_LAYOUT_GENERAL};
    vkUpdateDescriptorSets(
        dispatch->device, 1,
        INFO(VkWriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = dispatch->sets[binding->set],
             .dstBinding = binding->binding, .descriptorCount = 1, .descriptorType = binding->type,
             .pImageInfo = &image, .pBufferInfo = &whole, .pTexelBufferView = &binding->texels),
        0, NULL);
  }
}

static VkPipeline create_pipeline(const VulkanSession *session, const Dispatch *dispatch,
                                  const Arguments *arguments, size_t width) {
  SubGroupRequest sub_groups =
      request_sub_groups(&session->context.device, arguments->facts, width);
  // VUID-RuntimeSpirv-OpTypeCooperativeMatrixKHR-10770
  if (!sub_groups.are_full && find_fact(arguments->facts, RESOURCE_SUB_GROUPS) &&
      has_extension(session->module, "SPV_KHR_cooperative_matrix"))
    fail("cooperative matrices need full sub-groups, whose size must divide the first number of "
         "--local");
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *size =
      INFO(VkPipelineShaderStageRequiredSubgroupSizeCreateInfo,
           PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
           .requiredSubgroupSize = sub_groups.size);
  VkSpecializationInfo constants = {(uint32_t)arguments->constant_count, arguments->constants,
                                    arguments->constant_count * sizeof(uint64_t),
                                    arguments->constant_values};
  const VkPipelineShaderStageCreateInfo *stage = INFO(
      VkPipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO,
      .pNext = sub_groups.size ? size : NULL,
      .flags = sub_groups.are_full ? VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT : 0,
      .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = session->shader,
      .pName = arguments->launch->kernel, .pSpecializationInfo = &constants);
  VkPipeline pipeline;
  check_vulkan(
      vkCreateComputePipelines(dispatch->device, VK_NULL_HANDLE, 1,
                               INFO(VkComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO,
                                    .stage = *stage, .layout = dispatch->layout),
                               NULL, &pipeline),
      "compile the kernel");
  return pipeline;
}

static void create_command_pool(Dispatch *dispatch, uint32_t queue_family) {
  check_vulkan(vkCreateCommandPool(dispatch->device,
                                   INFO(VkCommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO,
                                        .queueFamilyIndex = queue_family),
                                   NULL, &dispatch->command_pool),
               "create a command pool");
}

static VkCommandBuffer begin_commands(const Dispatch *dispatch) {
  VkCommandBuffer commands;
  check_vulkan(
      vkAllocateCommandBuffers(dispatch->device,
                               INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
                                    .commandPool = dispatch->command_pool, .commandBufferCount = 1),
                               &commands),
      "allocate commands");
  check_vulkan(
      vkBeginCommandBuffer(commands, INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)),
      "record commands");
  return commands;
}

// A region with more groups than the device takes at once goes in parts.
static void dispatch_region(const Dispatch *dispatch, Arguments *arguments, Region region) {
  const uint32_t *most = arguments->context->device.properties.limits.maxComputeWorkGroupCount;
  size_t parts[DIMENSIONS], count = 1;
  for (int d = 0; d < DIMENSIONS; d++)
    count *= parts[d] = (region.groups[d] + most[d] - 1) / most[d];
  for (size_t index = 0; index < count; index++) {
    Region part = region;
    for (size_t d = 0, digits = index; d < DIMENSIONS; digits /= parts[d++]) {
      size_t skipped = digits % parts[d] * most[d];
      part.first_group[d] += skipped;
      part.first_item[d] += skipped * part.group_size[d];
      part.groups[d] = region.groups[d] - skipped < most[d] ? region.groups[d] - skipped : most[d];
    }
    bind_region(arguments, &part);
    vkCmdPushConstants(dispatch->commands, dispatch->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                       (uint32_t)arguments->push_constants.size, arguments->push_constants.data);
    vkCmdDispatch(dispatch->commands, (uint32_t)part.groups[0], (uint32_t)part.groups[1],
                  (uint32_t)part.groups[2]);
  }
}

static void record_commands(const VulkanSession *session, Dispatch *dispatch,
                            Arguments *arguments) {
  VkCommandBuffer commands = dispatch->commands = begin_commands(dispatch);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, dispatch->layout, 0, SETS,
                          dispatch->sets, 0, NULL);
  for (unsigned i = 0; i < MAX_REGIONS; i++) {
    Region region;
    if (!find_region(arguments->launch, i, &region))
      continue;
    bind_region(arguments, &region);
    dispatch->pipelines[i] = create_pipeline(session, dispatch, arguments, region.group_size[0]);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, dispatch->pipelines[i]);
    dispatch_region(dispatch, arguments, region);
  }
  vkCmdPipelineBarrier(
      commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
      INFO(VkMemoryBarrier, MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
           .dstAccessMask = VK_ACCESS_HOST_READ_BIT),
      0, NULL, 0, NULL);
  check_vulkan(vkEndCommandBuffer(commands), "record commands");
}

static void copy_buffers(const Arguments *arguments, Direction direction) {
  for (size_t i = 0; i < arguments->launch->argument_count; i++) {
    Bytes host = arguments->launch->arguments[i].bytes;
    unsigned char *device = arguments->buffers[i].mapped;
    if (device)
      memcpy(direction == TO_DEVICE ? device : host.data,
             direction == TO_DEVICE ? host.data : device, host.size);
  }
}

static double submit(const Device *device, VkCommandBuffer commands) {
  double start = seconds_now();
  check_vulkan(vkQueueSubmit(device->queue, 1,
                             INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 1,
                                  .pCommandBuffers = &commands),
                             VK_NULL_HANDLE),
               "launch the kernel");
  check_vulkan(vkQueueWaitIdle(device->queue), "run the kernel");
  return seconds_now() - start;
}

static void copy_images(const Dispatch *dispatch, const Arguments *arguments, Direction direction) {
  for (size_t i = 0; i < arguments->binding_count; i++) {
    if (!arguments->bindings[i].image)
      continue;
    VkCommandBuffer commands = begin_commands(dispatch);
    copy_image(commands, &arguments->bindings[i], direction);
    check_vulkan(vkEndCommandBuffer(commands), "record commands");
    submit(&arguments->context->device, commands);
  }
}

static void destroy_dispatch(const Dispatch *dispatch) {
  vkDestroyCommandPool(dispatch->device, dispatch->command_pool, NULL);
  for (int i = 0; i < MAX_REGIONS; i++)
    vkDestroyPipeline(dispatch->device, dispatch->pipelines[i], NULL);
  vkDestroyPipelineLayout(dispatch->device, dispatch->layout, NULL);
  vkDestroyDescriptorPool(dispatch->device, dispatch->descriptor_pool, NULL);
  for (int set = 0; set < SETS; set++)
    vkDestroyDescriptorSetLayout(dispatch->device, dispatch->set_layouts[set], NULL);
}

static double launch_kernel(void *opaque, const EntryPoint *kernel, Launch *launch) {
  VulkanSession *session = opaque;
  const Device *device = &session->context.device;
  Reflection facts = launch_facts(&session->reflection, kernel, launch);
  choose_group_size(launch, &facts);
  check_launch(device, launch, &facts);
  Arguments arguments = bind_arguments(&session->context, launch, &facts);
  Dispatch dispatch = {.device = device->handle};
  create_layout(&dispatch, &arguments);
  create_descriptors(&dispatch, &arguments);
  create_command_pool(&dispatch, device->queue_family);
  record_commands(session, &dispatch, &arguments);

  double fastest = INFINITY;
  for (size_t i = 0; i < session->context.settings->repeat; i++) {
    copy_buffers(&arguments, TO_DEVICE);
    copy_images(&dispatch, &arguments, TO_DEVICE);
    fastest = fmin(fastest, submit(device, dispatch.commands));
    if (arguments.printed.data)
      print_records(session->module, &facts, arguments.printed);
  }
  copy_images(&dispatch, &arguments, TO_HOST);
  copy_buffers(&arguments, TO_HOST);

  destroy_dispatch(&dispatch);
  free_arguments(&arguments);
  free(facts.facts);
  return fastest;
}

const Backend VULKAN_BACKEND = {open_vulkan, device_name, launch_kernel, close_vulkan};
