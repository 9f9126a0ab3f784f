// Works out a Vulkan kernel's parameters and layout from its facts.
#include "runtime/vulkan/kernel.h"

#include "runtime/type_names.h"

enum { NO_DESCRIPTOR = -1, NO_ARGUMENT = -1 };

// The facts that place an argument, or fill a descriptor, or both.
typedef struct {
  ResourceKind kind;
  int argument, descriptor;
  bool is_in_block;
} Role;

#define ROLE(kind, argument, descriptor, is_in_block)                                              \
  {RESOURCE(kind), SPRIG_ARGUMENT_##argument, VK_DESCRIPTOR_TYPE_##descriptor, is_in_block}
#define UNBOUND(kind, argument) {RESOURCE(kind), SPRIG_ARGUMENT_##argument, NO_DESCRIPTOR, false}
#define SHARED(kind, descriptor) {kind, NO_ARGUMENT, VK_DESCRIPTOR_TYPE_##descriptor, false}

static const Role ROLES[] = {
    ROLE(ArgumentStorageBuffer, BUFFER, STORAGE_BUFFER, false),
    ROLE(ArgumentUniform, BUFFER, UNIFORM_BUFFER, false),
    ROLE(ArgumentPodStorageBuffer, VALUE, STORAGE_BUFFER, true),
    ROLE(ArgumentPodUniform, VALUE, UNIFORM_BUFFER, true),
    ROLE(ArgumentPointerUniform, BUFFER, UNIFORM_BUFFER, true),
    ROLE(ArgumentSampledImage, IMAGE, SAMPLED_IMAGE, false),
    ROLE(ArgumentStorageImage, IMAGE, STORAGE_IMAGE, false),
    ROLE(ArgumentUniformTexelBuffer, IMAGE, UNIFORM_TEXEL_BUFFER, false),
    ROLE(ArgumentStorageTexelBuffer, IMAGE, STORAGE_TEXEL_BUFFER, false),
    ROLE(ArgumentSampler, SAMPLER, SAMPLER, false),
    UNBOUND(ArgumentPodPushConstant, VALUE),
    UNBOUND(ArgumentPointerPushConstant, BUFFER),
    UNBOUND(ArgumentWorkgroup, LOCAL),
    SHARED(RESOURCE(LiteralSampler), SAMPLER),
    SHARED(RESOURCE_MODULE_BUFFER, STORAGE_BUFFER),
    SHARED(RESOURCE(PrintfBufferStorageBuffer), STORAGE_BUFFER),
    SHARED(RESOURCE(ConstantDataStorageBuffer), STORAGE_BUFFER),
    SHARED(RESOURCE(ConstantDataUniform), UNIFORM_BUFFER),
    SHARED(RESOURCE(ProgramScopeVariablesStorageBuffer), STORAGE_BUFFER),
};

static Role role_of(const Fact *fact) {
  for (size_t i = 0; i < COUNT_OF(ROLES); i++)
    if (ROLES[i].kind == fact->kind)
      return ROLES[i];
  return (Role){fact->kind, NO_ARGUMENT, NO_DESCRIPTOR, false};
}

size_t slot_of(const Layout *layout, const Fact *fact) {
  size_t i = 0;
  while (i < layout->slot_count &&
         (layout->slots[i].set != fact->set || layout->slots[i].binding != fact->binding))
    i++;
  return i;
}

static Error add_slot(Kernel *kernel, const Fact *fact, Role role) {
  Layout *layout = &kernel->layout;
  if (fact->set >= SETS)
    return UNSUPPORTED("descriptor set %u is beyond the %d that are supported", fact->set, SETS);
  size_t index = slot_of(layout, fact), end = (size_t)fact->offset + fact->size;
  if (index == layout->slot_count)
    TRY(APPEND(layout->slots, layout->slot_count,
               (Slot){fact->set, fact->binding, (VkDescriptorType)role.descriptor, 0}));
  else if (!role.is_in_block || !layout->slots[index].block_size)
    return malformed(&kernel->base.module->code, "two things have one binding");
  if (role.is_in_block && end >= layout->slots[index].block_size)
    layout->slots[index].block_size = round_up(end ? end : 1, WIDEST_UNIT);
  if (fact->set >= layout->set_count)
    layout->set_count = fact->set + 1;
  return NULL;
}

static Error create_set_layout(Device *device, Layout *layout, uint32_t set) {
  VkDescriptorSetLayoutBinding *members;
  TRY(ALLOCATE(members, layout->slot_count));
  uint32_t count = 0;
  for (size_t i = 0; i < layout->slot_count; i++) {
    const Slot *slot = &layout->slots[i];
    if (slot->set == set)
      members[count++] = (VkDescriptorSetLayoutBinding){slot->binding, slot->type, 1,
                                                        VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  }
  Error error = CREATE(device, vkCreateDescriptorSetLayout,
                       INFO(VkDescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                            .bindingCount = count, .pBindings = members),
                       &layout->set_layouts[set], "lay out the descriptors");
  free(members);
  return error;
}

// The layout has its facts by now.
static Error lay_out(Kernel *kernel) {
  Device *device = device_of(kernel);
  Layout *layout = &kernel->layout;
  each_fact(fact, &layout->facts) if (role_of(fact).descriptor != NO_DESCRIPTOR)
      TRY(add_slot(kernel, fact, role_of(fact)));
  for (size_t i = 0; i < layout->slot_count; i++)
    layout->staging_size += round_up(layout->slots[i].block_size, STAGING_ALIGNMENT);
  if (layout->staging_size > STAGING_SIZE)
    return UNSUPPORTED("the values that %s takes have over %d bytes", kernel->base.info.name,
                       STAGING_SIZE);
  VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                               device->properties.limits.maxPushConstantsSize};
  TRY(ALLOCATE(layout->bound, layout->slot_count));
  TRY(ALLOCATE(layout->touched, layout->slot_count));
  TRY(ALLOCATE(layout->push_constants, range.size));
  TRY(ALLOCATE(layout->constants, vulkan_module(kernel->base.module)->constant_count +
                                      (DIMENSIONS * layout->facts.count)));
  for (uint32_t set = 0; set < layout->set_count; set++)
    TRY(create_set_layout(device, layout, set));
  return CREATE(device, vkCreatePipelineLayout,
                INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO,
                     .setLayoutCount = layout->set_count, .pSetLayouts = layout->set_layouts,
                     .pushConstantRangeCount = 1, .pPushConstantRanges = &range),
                &layout->handle, "lay out the pipeline");
}

static Error describe_parameter(Kernel *kernel, const Fact *fact, SprigArgumentKind kind) {
  const Code *code = &kernel->base.module->code;
  if (fact->ordinal >= kernel->base.info.parameter_count ||
      kernel->base.parameters[fact->ordinal].name)
    return malformed(code, "the arguments of a kernel are not numbered in order");
  SprigParameter *parameter = &kernel->base.parameters[fact->ordinal];
  *parameter =
      (SprigParameter){.kind = kind, .size = kind == SPRIG_ARGUMENT_VALUE ? fact->size : 0};
  const char *type;
  TRY(read_argument_info(code, fact, &parameter->name, &type));
  take_type_name(parameter, type);
  return NULL;
}

// clspv may leave out an argument that is not used, which then takes a value of any size.
static Error describe_parameters(Kernel *kernel, const Fact *own) {
  SprigKernelInfo *info = &kernel->base.info;
  size_t count = own && own->number_count ? own->numbers[0] : 0;
  each_fact(fact, &kernel->layout.facts) info->parameter_count +=
      role_of(fact).argument != NO_ARGUMENT;
  if (count > info->parameter_count && count <= UINT16_MAX)
    info->parameter_count = count;
  info->has_parameters = true;
  TRY(ALLOCATE(kernel->base.parameters, info->parameter_count));
  each_fact(fact, &kernel->layout.facts) if (role_of(fact).argument != NO_ARGUMENT)
      TRY(describe_parameter(kernel, fact, (SprigArgumentKind)role_of(fact).argument));
  for (size_t i = 0; i < info->parameter_count; i++)
    if (!kernel->base.parameters[i].name)
      kernel->base.parameters[i].name = "";
  return NULL;
}

// The kind of argument that a fact is about, if it does not place the argument.
static int subject_of(const Fact *fact) {
  switch (fact->kind) {
  case RESOURCE_BUFFER_LIMIT:
  case RESOURCE_BUFFER_IDENTITY:
  case RESOURCE_DISTINCT_BUFFER:
    return SPRIG_ARGUMENT_BUFFER;
  case RESOURCE(ImageArgumentInfoChannelOrderPushConstant):
  case RESOURCE(ImageArgumentInfoChannelDataTypePushConstant):
    return SPRIG_ARGUMENT_IMAGE;
  case RESOURCE_SAMPLER_MASK:
    return SPRIG_ARGUMENT_SAMPLER;
  default:
    return NO_ARGUMENT;
  }
}

// Afterwards a launch may trust each fact's ordinal.
static Error check_subjects(const Kernel *kernel) {
  each_fact(fact, &kernel->layout.facts) if (
      subject_of(fact) != NO_ARGUMENT &&
      (fact->ordinal >= kernel->base.info.parameter_count ||
       (int)kernel->base.parameters[fact->ordinal].kind !=
           subject_of(fact))) return malformed(&kernel->base.module->code,
                                               "its reflection speaks of the wrong argument");
  return NULL;
}

// A module may have thousands of these, and a launch goes through all its kernel's facts.
static bool is_only_for_module(const Fact *fact) {
  return fact->kind == RESOURCE(ArgumentInfo) || fact->kind == RESOURCE(PrintfInfo) ||
         fact->kind == RESOURCE_VARIABLE || fact->kind == RESOURCE_ASSUMPTION ||
         fact->kind == RESOURCE_SHORTCUT;
}

Error create_vulkan_kernel(SprigKernel *base) {
  Kernel *kernel = (Kernel *)base;
  const Reflection *all = &vulkan_module(base->module)->reflection;
  Reflection *facts = &kernel->layout.facts;
  if (!all->count)
    return NULL;
  each_fact(fact, all) if (fact->function ? fact->function == base->entry->function
                                          : !is_only_for_module(fact))
      TRY(APPEND(facts->facts, facts->count, *fact));
  const Fact *own = find_fact(facts, RESOURCE(Kernel));
  const Fact *required = find_fact(facts, RESOURCE(PropertyRequiredWorkgroupSize));
  for (int d = 0; required && d < DIMENSIONS; d++)
    base->info.required_group_size[d] = required->numbers[d];
  kernel->layout.prints =
      find_fact(facts, RESOURCE(PrintfBufferStorageBuffer)) &&
      (!own || own->number_count < 2 || own->numbers[1] & RESOURCE(MayUsePrintf));
  TRY(describe_parameters(kernel, own));
  TRY(check_subjects(kernel));
  return lay_out(kernel);
}

void release_vulkan_kernel(SprigKernel *base) {
  Kernel *kernel = (Kernel *)base;
  Device *device = device_of(kernel);
  Layout *layout = &kernel->layout;
  if (layout->handle)
    stop_queue(device);
  destroy_pipelines(kernel);
  destroy_descriptors(kernel);
  vkDestroyPipelineLayout(device->handle, layout->handle, NULL);
  for (uint32_t set = 0; set < layout->set_count; set++)
    vkDestroyDescriptorSetLayout(device->handle, layout->set_layouts[set], NULL);
  free(layout->facts.facts);
  free(layout->slots);
  free(layout->bound);
  free((void *)layout->touched);
  free(layout->push_constants);
  free(layout->constants);
  *layout = (Layout){0};
}

static bool are_alike(const Reflection *a, const Reflection *b) {
  for (size_t i = 0; a->count == b->count && i < a->count; i++)
    if (a->facts[i].kind != b->facts[i].kind || a->facts[i].size != b->facts[i].size)
      return false;
  return a->count == b->count;
}

Error adopt_usual_layout(Kernel *kernel, const SprigLaunch *launch) {
  Reflection usual = {0};
  Error error = usual_layout(launch, &usual);
  if (error || (kernel->layout.handle && are_alike(&usual, &kernel->layout.facts))) {
    free(usual.facts);
    return error;
  }
  release_vulkan_kernel(&kernel->base);
  kernel->layout.facts = usual;
  return lay_out(kernel);
}
