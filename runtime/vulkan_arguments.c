// The host's half of clspv's kernel ABI: each reflection instruction names a place to fill.
#include "runtime/vulkan_arguments.h"

#include "runtime/vulkan_traits.h"

#include <stdlib.h>
#include <string.h>

static void specialize(Arguments *arguments, uint32_t id, const void *value, size_t size) {
  size_t i = 0;
  while (i < arguments->constant_count && arguments->constants[i].constantID != id)
    i++;
  if (i == arguments->constant_count) {
    arguments->constant_values = grow(arguments->constant_values, i, sizeof(uint64_t));
    APPEND(arguments->constants, arguments->constant_count);
  }
  arguments->constants[i] = (VkSpecializationMapEntry){id, (uint32_t)(i * sizeof(uint64_t)), size};
  memcpy(&arguments->constant_values[i], value, size);
}

static void specialize_numbers(Arguments *arguments, const Fact *fact, const size_t *values) {
  for (uint32_t i = 0; i < fact->number_count; i++)
    specialize(arguments, fact->numbers[i], &(uint32_t){(uint32_t)values[i]}, sizeof(uint32_t));
}

// Copies a value to the fact's offset. A vector of three may be given as four.
static void store(Bytes block, const Fact *fact, const void *value, size_t size) {
  if (size != fact->size && 3 * size != 4 * (size_t)fact->size)
    fail("argument %u must have %u bytes, not %zu", fact->ordinal, fact->size, size);
  if ((size_t)fact->offset + fact->size > block.size)
    fail("the kernel needs more than the device's %zu bytes of push constants", block.size);
  memcpy(block.data + fact->offset, value, fact->size);
}

static void push_numbers(Arguments *arguments, const Fact *fact, const size_t values[DIMENSIONS]) {
  uint32_t vector[4] = {(uint32_t)values[0], (uint32_t)values[1], (uint32_t)values[2]};
  store(arguments->push_constants, fact, vector, sizeof vector);
}

static void bind(Arguments *arguments, const Fact *fact, Buffer buffer) {
  bool uniform =
      fact->kind == RESOURCE(ArgumentUniform) || fact->kind == RESOURCE(ArgumentPodUniform) ||
      fact->kind == RESOURCE(ArgumentPointerUniform) || fact->kind == RESOURCE(ConstantDataUniform);
  *APPEND(arguments->bindings, arguments->binding_count) =
      (Binding){fact->set, fact->binding,
                uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                .buffer = buffer};
}

static Bytes contents_of(Buffer buffer) { return (Bytes){buffer.mapped, buffer.size}; }

// The contents of the buffer that holds this value, and perhaps others.
static Bytes value_block(Arguments *arguments, const Fact *fact) {
  for (size_t i = 0; i < arguments->binding_count; i++)
    if (arguments->bindings[i].set == fact->set && arguments->bindings[i].binding == fact->binding)
      return contents_of(arguments->bindings[i].buffer);
  size_t size = 1;
  for (size_t i = 0; i < arguments->facts->count; i++) {
    const Fact *other = &arguments->facts->facts[i];
    size_t end = (size_t)other->offset + other->size;
    if (other->set == fact->set && other->binding == fact->binding && end > size)
      size = end;
  }
  Buffer buffer = create_buffer(&arguments->context->device, size);
  *APPEND(arguments->buffers, arguments->buffer_count) = buffer;
  bind(arguments, fact, buffer);
  return contents_of(buffer);
}

static Buffer buffer_argument(const Arguments *arguments, const Fact *fact) {
  size_t owner = expect_argument(arguments->launch, fact->ordinal, ARGUMENT_BUFFER)->owner;
  return arguments->buffers[owner];
}

// A descriptor needs a buffer even for a null pointer, which the kernel never follows.
static void bind_buffer_argument(Arguments *arguments, const Fact *fact) {
  Buffer buffer = buffer_argument(arguments, fact);
  if (!buffer.handle)
    *APPEND(arguments->buffers, arguments->buffer_count) = buffer =
        create_buffer(&arguments->context->device, 1);
  bind(arguments, fact, buffer);
}

// 0 for null. Otherwise the position, from 1, of the first identity fact whose argument is the same
// buffer.
static size_t identity_of(const Arguments *arguments, const Fact *fact) {
  VkBuffer buffer = buffer_argument(arguments, fact).handle;
  size_t place = 0;
  for (const Fact *other = arguments->facts->facts; buffer; other++)
    if (other->kind == RESOURCE_BUFFER_IDENTITY) {
      place++;
      if (buffer_argument(arguments, other).handle == buffer)
        break;
    }
  return place;
}

static void check_distinct(const Arguments *arguments, const Fact *fact) {
  VkBuffer buffer = buffer_argument(arguments, fact).handle;
  for (const Fact *other = arguments->facts->facts; buffer && other != fact; other++)
    if (other->kind == fact->kind && buffer_argument(arguments, other).handle == buffer)
      fail("arguments %u and %u are one buffer, but %s was translated with --distinct-buffers",
           other->ordinal, fact->ordinal, arguments->launch->kernel);
}

static void store_value(const Arguments *arguments, Bytes block, const Fact *fact) {
  Bytes value = expect_argument(arguments->launch, fact->ordinal, ARGUMENT_VALUE)->bytes;
  store(block, fact, value.data, value.size);
}

static void store_address(const Arguments *arguments, Bytes block, const Fact *fact,
                          Buffer buffer) {
  VkDeviceAddress address =
      buffer.handle ? buffer_address(&arguments->context->device, &buffer) : 0;
  store(block, fact, &address, sizeof address);
}

static void set_variables(const Arguments *arguments, Buffer buffer) {
  const Settings *settings = arguments->context->settings;
  for (size_t i = 0; i < settings->variable_count; i++) {
    const Variable *variable = &settings->variables[i];
    const Fact *fact = find_variable(arguments->facts, variable);
    if ((size_t)fact->offset + fact->size > buffer.size)
      fail("the module places '%s' outside its buffer", variable->name);
    memcpy(buffer.mapped + fact->offset, variable->value.data, variable->value.size);
  }
}

static Buffer module_data(const Arguments *arguments, const Fact *fact) {
  Context *context = arguments->context;
  const char *hex = fact->text;
  for (size_t i = 0; i < context->data_count; i++)
    if (context->data[i].hex == hex)
      return context->data[i].buffer;
  size_t digits = strlen(hex);
  if (!digits || digits % 2 || strspn(hex, "0123456789abcdefABCDEF") != digits)
    fail("the module's data is not hexadecimal bytes");
  Buffer buffer = create_buffer(&context->device, digits / 2);
  for (size_t i = 0; i < digits; i += 2)
    buffer.mapped[i / 2] = (unsigned char)strtoul((char[]){hex[i], hex[i + 1], 0}, NULL, 16);
  if (fact->kind == RESOURCE(ProgramScopeVariablesStorageBuffer))
    set_variables(arguments, buffer);
  *APPEND(context->data, context->data_count) = (ModuleData){hex, buffer};
  return buffer;
}

static void size_local_array(Arguments *arguments, const Fact *fact) {
  size_t size = expect_argument(arguments->launch, fact->ordinal, ARGUMENT_LOCAL)->bytes.size;
  if (!fact->size)
    fail("the module gives the elements of argument %u no size", fact->ordinal);
  specialize_numbers(arguments, fact, &(size_t){(size + fact->size - 1) / fact->size});
}

static void bind_printf_buffer(Arguments *arguments, const Fact *fact) {
  if (fact->size < sizeof(uint32_t))
    fail("the module's printf buffer is too small");
  arguments->printed = (Bytes){value_block(arguments, fact).data, fact->size};
}

// False for a fact of another family.
static bool bind_data(Arguments *arguments, const Fact *fact) {
  switch (fact->kind) {
  case RESOURCE(ArgumentStorageBuffer):
  case RESOURCE(ArgumentUniform):
    bind_buffer_argument(arguments, fact);
    return true;
  case RESOURCE_BUFFER_IDENTITY:
    specialize_numbers(arguments, fact, &(size_t){identity_of(arguments, fact)});
    return true;
  case RESOURCE(ArgumentPodStorageBuffer):
  case RESOURCE(ArgumentPodUniform):
    store_value(arguments, value_block(arguments, fact), fact);
    return true;
  case RESOURCE(ArgumentPodPushConstant):
    store_value(arguments, arguments->push_constants, fact);
    return true;
  case RESOURCE(ArgumentPointerPushConstant):
    store_address(arguments, arguments->push_constants, fact, buffer_argument(arguments, fact));
    return true;
  case RESOURCE(ArgumentPointerUniform):
    store_address(arguments, value_block(arguments, fact), fact, buffer_argument(arguments, fact));
    return true;
  case RESOURCE(PrintfBufferStorageBuffer):
    bind_printf_buffer(arguments, fact);
    return true;
  case RESOURCE(ArgumentWorkgroup):
    size_local_array(arguments, fact);
    return true;
  case RESOURCE(ConstantDataStorageBuffer):
  case RESOURCE(ConstantDataUniform):
  case RESOURCE(ProgramScopeVariablesStorageBuffer):
    bind(arguments, fact, module_data(arguments, fact));
    return true;
  case RESOURCE(ConstantDataPointerPushConstant):
  case RESOURCE(ProgramScopeVariablePointerPushConstant):
    store_address(arguments, arguments->push_constants, fact, module_data(arguments, fact));
    return true;
  default:
    return false;
  }
}

static const ImageLayout *image_argument(const Arguments *arguments, const Fact *fact) {
  return &expect_argument(arguments->launch, fact->ordinal, ARGUMENT_IMAGE)->image;
}

static void bind_image(Arguments *arguments, const Fact *fact, VkDescriptorType type) {
  const ImageLayout *layout = image_argument(arguments, fact);
  bool takes_buffer = type >= VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
  if (takes_buffer != (layout->shape->opencl == CL_MEM_OBJECT_IMAGE1D_BUFFER))
    fail("argument %u cannot be a %s image", fact->ordinal, layout->shape->name);
  Binding *binding = APPEND(arguments->bindings, arguments->binding_count);
  *binding = (Binding){fact->set, fact->binding, type, arguments->buffers[fact->ordinal],
                       .layout = layout};
  create_image(&arguments->context->device, binding);
}

// The border colour is zero, but Vulkan has separate ones for integer and for float images.
static void bind_sampler(Arguments *arguments, const Fact *fact, uint32_t mask) {
  bool for_integers = true;
  for (size_t i = 0; i < arguments->launch->argument_count; i++)
    if (arguments->launch->arguments[i].kind == ARGUMENT_IMAGE)
      for_integers &= arguments->launch->arguments[i].image.has_integers;
  *APPEND(arguments->bindings, arguments->binding_count) =
      (Binding){fact->set, fact->binding, VK_DESCRIPTOR_TYPE_SAMPLER,
                .sampler = create_sampler(&arguments->context->device, mask, for_integers)};
}

static uint32_t sampler_argument(const Arguments *arguments, const Fact *fact) {
  return expect_argument(arguments->launch, fact->ordinal, ARGUMENT_SAMPLER)->sampler;
}

// A kernel that asks for a sampler's mask normalises the coordinates itself.
static bool kernel_normalizes(const Reflection *facts, uint32_t ordinal) {
  for (size_t i = 0; i < facts->count; i++)
    if (facts->facts[i].kind == RESOURCE_SAMPLER_MASK && facts->facts[i].ordinal == ordinal)
      return true;
  return false;
}

static void push_word(Arguments *arguments, const Fact *fact, uint32_t word) {
  store(arguments->push_constants, fact, &word, sizeof word);
}

// False for a fact of another family.
static bool bind_handle(Arguments *arguments, const Fact *fact) {
  switch (fact->kind) {
  case RESOURCE(ArgumentSampledImage):
    bind_image(arguments, fact, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE);
    return true;
  case RESOURCE(ArgumentStorageImage):
    bind_image(arguments, fact, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE);
    return true;
  case RESOURCE(ArgumentUniformTexelBuffer):
    bind_image(arguments, fact, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER);
    return true;
  case RESOURCE(ArgumentStorageTexelBuffer):
    bind_image(arguments, fact, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER);
    return true;
  case RESOURCE(ImageArgumentInfoChannelOrderPushConstant):
    push_word(arguments, fact, image_argument(arguments, fact)->opencl.image_channel_order);
    return true;
  case RESOURCE(ImageArgumentInfoChannelDataTypePushConstant):
    push_word(arguments, fact, image_argument(arguments, fact)->opencl.image_channel_data_type);
    return true;
  case RESOURCE(ArgumentSampler):
    bind_sampler(arguments, fact,
                 sampler_argument(arguments, fact) |
                     (kernel_normalizes(arguments->facts, fact->ordinal) ? SAMPLER_NORMALIZED : 0));
    return true;
  case RESOURCE(LiteralSampler):
    bind_sampler(arguments, fact, fact->numbers[0]);
    return true;
  case RESOURCE_SAMPLER_MASK:
    push_word(arguments, fact, sampler_argument(arguments, fact));
    return true;
  default:
    return false;
  }
}

// False for a fact of another family.
static bool bind_range(Arguments *arguments, const Fact *fact) {
  const Launch *launch = arguments->launch;
  size_t groups[DIMENSIONS];
  switch (fact->kind) {
  case RESOURCE(SpecConstantGlobalOffset):
    specialize_numbers(arguments, fact, launch->offset);
    return true;
  case RESOURCE(SpecConstantWorkDim):
    specialize_numbers(arguments, fact, &(size_t){launch->dimensions});
    return true;
  case RESOURCE(SpecConstantSubgroupMaxSize):
    specialize_numbers(arguments, fact, &(size_t){arguments->context->device.sub_groups.size});
    return true;
  case RESOURCE(PushConstantGlobalOffset):
    push_numbers(arguments, fact, launch->offset);
    return true;
  case RESOURCE(PushConstantEnqueuedLocalSize):
    push_numbers(arguments, fact, launch->local);
    return true;
  case RESOURCE(PushConstantGlobalSize):
    push_numbers(arguments, fact, launch->global);
    return true;
  case RESOURCE(PushConstantNumWorkgroups):
    for (int d = 0; d < DIMENSIONS; d++)
      groups[d] = (launch->global[d] + launch->local[d] - 1) / launch->local[d];
    push_numbers(arguments, fact, groups);
    return true;
  default:
    return false;
  }
}

// A value from the settings stands.
static void take_shortcut(Arguments *arguments, const Fact *fact) {
  for (size_t i = 0; i < arguments->constant_count; i++)
    if (arguments->constants[i].constantID == fact->numbers[0])
      return;
  specialize_numbers(arguments, fact,
                     &(size_t){allows_shortcut(&arguments->context->device, fact->text)});
}

static void bind_fact(Arguments *arguments, const Fact *fact) {
  switch (fact->kind) {
  case RESOURCE_DISTINCT_BUFFER:
    check_distinct(arguments, fact);
    break;
  case RESOURCE(Kernel):
  case RESOURCE(ArgumentInfo):
  case RESOURCE(PrintfInfo):
  case RESOURCE(PropertyRequiredWorkgroupSize):
  case RESOURCE(SpecConstantWorkgroupSize):
  case RESOURCE(PushConstantRegionOffset):
  case RESOURCE(PushConstantRegionGroupOffset):
  case RESOURCE_WORKGROUP_VARIABLE_SIZE:
  case RESOURCE_BUFFER_LIMIT:
  case RESOURCE_LOCAL_MEMORY:
  case RESOURCE_SUB_GROUPS:
  case RESOURCE_VARIABLE:
  case RESOURCE_ASSUMPTION:
    break;
  case RESOURCE_SHORTCUT:
    take_shortcut(arguments, fact);
    break;
  default:
    if (!bind_data(arguments, fact) && !bind_handle(arguments, fact) &&
        !bind_range(arguments, fact))
      fail("%s uses reflection instruction %u, which is not supported", arguments->launch->kernel,
           fact->kind);
  }
}

Arguments bind_arguments(Context *context, const Launch *launch, const Reflection *facts) {
  const Settings *settings = context->settings;
  size_t push_size = context->device.properties.limits.maxPushConstantsSize;
  Arguments arguments = {.context = context,
                         .launch = launch,
                         .facts = facts,
                         .push_constants = {allocate(push_size, 1), push_size}};
  for (size_t i = 0; i < launch->argument_count; i++) {
    Buffer *buffer = APPEND(arguments.buffers, arguments.buffer_count);
    if (owns_buffer(launch, i))
      *buffer = create_buffer(&context->device, launch->arguments[i].bytes.size);
  }
  for (size_t i = 0; i < settings->specialization_count; i++) {
    const Specialization *constant = &settings->specializations[i];
    specialize(&arguments, constant->id, constant->value.data, constant->value.size);
  }
  for (size_t i = 0; i < facts->count; i++)
    bind_fact(&arguments, &facts->facts[i]);
  return arguments;
}

void bind_region(Arguments *arguments, const Region *region) {
  for (size_t i = 0; i < arguments->facts->count; i++) {
    const Fact *fact = &arguments->facts->facts[i];
    if (fact->kind == RESOURCE(SpecConstantWorkgroupSize))
      specialize_numbers(arguments, fact, region->group_size);
    else if (fact->kind == RESOURCE(PushConstantRegionOffset))
      push_numbers(arguments, fact, region->first_item);
    else if (fact->kind == RESOURCE(PushConstantRegionGroupOffset))
      push_numbers(arguments, fact, region->first_group);
  }
}

void free_arguments(Arguments *arguments) {
  for (size_t i = 0; i < arguments->binding_count; i++)
    destroy_binding(&arguments->context->device, &arguments->bindings[i]);
  for (size_t i = 0; i < arguments->buffer_count; i++)
    destroy_buffer(&arguments->context->device, &arguments->buffers[i]);
  free(arguments->buffers);
  free(arguments->bindings);
  free(arguments->push_constants.data);
  free(arguments->constants);
  free(arguments->constant_values);
}
