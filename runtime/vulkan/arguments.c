// The host's half of clspv's kernel ABI: each reflection instruction names a place to fill.
#include "runtime/vulkan/arguments.h"

#include "runtime/vulkan/images.h"

#include <search.h>

static void specialize(Layout *layout, Constant constant) {
  size_t i = 0;
  while (i < layout->constant_count && layout->constants[i].id != constant.id)
    i++;
  layout->constant_count += i == layout->constant_count;
  layout->constants[i] = constant;
}

// Cannot fail, and returns an Error only to be the last word of a case.
static Error specialize_numbers(Kernel *kernel, const Fact *fact, const size_t *values) {
  for (uint32_t i = 0; i < fact->number_count; i++)
    specialize(&kernel->layout,
               (Constant){fact->numbers[i], sizeof(uint32_t), (uint32_t)values[i]});
  return NULL;
}

// Copies a value of up to `size` bytes to the fact's offset, in its block or the push constants.
static Error store(Kernel *kernel, const Fact *fact, const void *value, size_t size) {
  const Layout *layout = &kernel->layout;
  uint32_t limit = device_of(kernel)->properties.limits.maxPushConstantsSize;
  unsigned char *block = layout->push_constants;
  if (fact->kind == RESOURCE(ArgumentPodStorageBuffer) ||
      fact->kind == RESOURCE(ArgumentPodUniform) ||
      fact->kind == RESOURCE(ArgumentPointerUniform)) {
    size_t slot = slot_of(layout, fact);
    block = layout->touched[slot]->mapped + layout->bound[slot].offset;
  } else if ((size_t)fact->offset + fact->size > limit) {
    return UNSUPPORTED("the kernel needs more than the device's %u bytes of push constants", limit);
  }
  memcpy(block + fact->offset, value, smaller(size, fact->size));
  return NULL;
}

static Error push_numbers(Kernel *kernel, const Fact *fact, const size_t values[DIMENSIONS]) {
  uint32_t vector[] = {(uint32_t)values[0], (uint32_t)values[1], (uint32_t)values[2]};
  return store(kernel, fact, vector, sizeof vector);
}

static Error push_word(Kernel *kernel, const Fact *fact, uint32_t word) {
  return store(kernel, fact, &word, sizeof word);
}

static void bind_slot(Layout *layout, size_t slot, Storage *storage, size_t offset, size_t range) {
  layout->touched[slot] = storage;
  layout->bound[slot] = (Bound){storage->serial, offset, range, VK_NULL_HANDLE};
}

static Error bind(Kernel *kernel, const Fact *fact, SprigPlace place) {
  // A descriptor needs a buffer even for a null pointer, which the kernel never follows.
  if (!place.buffer)
    place.buffer = vulkan_module(kernel->base.module)->placeholder;
  Storage *storage = storage_of(place.buffer);
  // A kernel that checks its bounds must not be given the padding.
  size_t end =
      vulkan_module(kernel->base.module)->measures_buffers ? place.buffer->size : storage->size;
  bind_slot(&kernel->layout, slot_of(&kernel->layout, fact), storage, place.offset,
            end - place.offset);
  return NULL;
}

static Error store_address(Kernel *kernel, const Fact *fact, SprigBuffer *buffer, uint64_t offset) {
  if (buffer && !buffer->address)
    return lacks_feature(device_of(kernel), &kernel->base.module->code, "bufferDeviceAddress");
  uint64_t address = (buffer ? buffer->address : 0) + offset;
  return store(kernel, fact, &address, sizeof address);
}

// Finds the first fact of this one's kind whose argument is the same buffer, and its position among
// them from 1. For a null pointer that is 0.
static Error find_twin(const Kernel *kernel, const SprigLaunch *launch, const Fact *fact,
                       const Fact **twin, size_t *position) {
  SprigPlace own, other = {0};
  TRY(place_of_argument(&kernel->base, launch, fact->ordinal, &own));
  *twin = fact;
  *position = 0;
  for (const Fact *each = kernel->layout.facts.facts; other.buffer != own.buffer; each++)
    if (each->kind == fact->kind) {
      TRY(place_of_argument(&kernel->base, launch, each->ordinal, &other));
      *twin = each;
      ++*position;
    }
  if (other.offset != own.offset && fact->kind == RESOURCE_BUFFER_IDENTITY)
    return UNSUPPORTED("arguments %u and %u are parts of one buffer, and %s compares pointers; "
                       "translate with --physical-storage-buffers",
                       (*twin)->ordinal, fact->ordinal, kernel->base.info.name);
  return NULL;
}

static Error relate_buffers(Kernel *kernel, const SprigLaunch *launch, const Fact *fact) {
  const Fact *twin = NULL;
  size_t position = 0;
  TRY(find_twin(kernel, launch, fact, &twin, &position));
  if (fact->kind == RESOURCE_BUFFER_IDENTITY)
    return specialize_numbers(kernel, fact, &position);
  if (twin != fact)
    return INVALID(
        "arguments %u and %u are one buffer, but %s was translated with --distinct-buffers",
        twin->ordinal, fact->ordinal, kernel->base.info.name);
  return NULL;
}

static Error size_local_array(Kernel *kernel, const Fact *fact, size_t size) {
  if (!fact->size)
    return malformed(&kernel->base.module->code, "the elements of a local array have no size");
  return specialize_numbers(kernel, fact, &(size_t){(size + fact->size - 1) / fact->size});
}

static Error bind_image(Kernel *kernel, const Fact *fact, SprigBuffer *image) {
  VkDescriptorType type = kernel->layout.slots[slot_of(&kernel->layout, fact)].type;
  bool takes_buffer = type >= VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
  bool stores =
      type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE || type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
  if (takes_buffer != is_texel_buffer(&image->image))
    return argument_error(&kernel->base, fact->ordinal, SPRIG_ERROR_INVALID, "cannot be a %s image",
                          image->image.shape->name);
  if (!(stores ? vulkan_buffer(image)->can_be_stored : vulkan_buffer(image)->can_be_sampled))
    return UNSUPPORTED("%s cannot use an image of this format in this way",
                       image->device->info.name);
  return bind(kernel, fact, (SprigPlace){.buffer = image});
}

// The border colour is zero, but Vulkan has separate ones for integer and for float images.
static Error bind_sampler(Kernel *kernel, const SprigLaunch *launch, const Fact *fact,
                          uint32_t mask) {
  bool for_integers = true;
  for (size_t i = 0; i < launch->argument_count; i++)
    if (launch->arguments[i].kind == SPRIG_ARGUMENT_IMAGE)
      for_integers &= launch->arguments[i].buffer->image.has_integers;
  return find_sampler(device_of(kernel), mask, for_integers,
                      &kernel->layout.bound[slot_of(&kernel->layout, fact)].sampler);
}

// A kernel that asks for a sampler's mask normalises the coordinates itself.
static uint32_t mask_to_bind(const Kernel *kernel, uint32_t ordinal, uint32_t mask) {
  each_fact(fact, &kernel->layout.facts) if (fact->kind == RESOURCE_SAMPLER_MASK &&
                                             fact->ordinal == ordinal) return mask |
      SPRIG_SAMPLER_NORMALIZED;
  return mask;
}

// For --check=bounds: a count, a word that is not used, and then each buffer's address and size.
static size_t allocations_size(const Kernel *kernel) {
  size_t count = 1;
  if (!vulkan_module(kernel->base.module)->lists_allocations)
    return 0;
  for (SprigBuffer *each = LIST_FIRST(&kernel->base.module->device->buffers); each;
       each = LIST_NEXT(each, link))
    count++;
  return count * 2 * sizeof(uint64_t);
}

size_t staging_for(const Kernel *kernel) {
  return kernel->layout.staging_size + allocations_size(kernel);
}

static void list_allocation(const void *node, VISIT visit, void *table) {
  const SprigBuffer *buffer = *(SprigBuffer *const *)node;
  uint64_t *words = table;
  if (visit != postorder && visit != leaf) // these come in the order of the addresses
    return;
  uint64_t *pair = words + (2 * ++*words);
  pair[0] = buffer->address;
  pair[1] = buffer->size;
}

static Error bind_allocations(Kernel *kernel, const Fact *fact) {
  Storage *staging;
  size_t size = allocations_size(kernel);
  size_t offset = take_staging(device_of(kernel), size, &staging);
  twalk_r(kernel->base.module->device->by_address, list_allocation,
          memset(staging->mapped + offset, 0, size));
  bind_slot(&kernel->layout, slot_of(&kernel->layout, fact), staging, offset, size);
  return NULL;
}

static Error unknown_fact(const Kernel *kernel, const Fact *fact) {
  return UNSUPPORTED("%s uses reflection instruction %u, which is not supported",
                     kernel->base.info.name, fact->kind);
}

static Error bind_argument(Kernel *kernel, const SprigLaunch *launch, const Fact *fact) {
  const SprigArgument *argument = &launch->arguments[fact->ordinal];
  SprigPlace place;
  switch (fact->kind) {
  case RESOURCE(ArgumentStorageBuffer):
  case RESOURCE(ArgumentUniform):
    TRY(place_of_argument(&kernel->base, launch, fact->ordinal, &place));
    return bind(kernel, fact, place);
  case RESOURCE_BUFFER_IDENTITY:
  case RESOURCE_DISTINCT_BUFFER:
    return relate_buffers(kernel, launch, fact);
  case RESOURCE(ArgumentPodStorageBuffer):
  case RESOURCE(ArgumentPodUniform):
  case RESOURCE(ArgumentPodPushConstant):
    return store(kernel, fact, argument->value, argument->size);
  case RESOURCE(ArgumentPointerPushConstant):
  case RESOURCE(ArgumentPointerUniform):
    return store_address(kernel, fact,
                         argument->kind == SPRIG_ARGUMENT_BUFFER ? argument->buffer : NULL,
                         argument->number);
  case RESOURCE(ArgumentWorkgroup):
    return size_local_array(kernel, fact, argument->size);
  case RESOURCE(ArgumentSampledImage):
  case RESOURCE(ArgumentStorageImage):
  case RESOURCE(ArgumentUniformTexelBuffer):
  case RESOURCE(ArgumentStorageTexelBuffer):
    return bind_image(kernel, fact, argument->buffer);
  case RESOURCE(ImageArgumentInfoChannelOrderPushConstant):
    return push_word(kernel, fact, argument->buffer->image.opencl.image_channel_order);
  case RESOURCE(ImageArgumentInfoChannelDataTypePushConstant):
    return push_word(kernel, fact, argument->buffer->image.opencl.image_channel_data_type);
  case RESOURCE(ArgumentSampler):
    return bind_sampler(kernel, launch, fact,
                        mask_to_bind(kernel, fact->ordinal, (uint32_t)argument->number));
  case RESOURCE_SAMPLER_MASK:
    return push_word(kernel, fact, (uint32_t)argument->number);
  case RESOURCE_BUFFER_LIMIT:
    return NULL;
  default:
    return unknown_fact(kernel, fact);
  }
}

// A fact that is not about one argument.
static Error bind_other(Kernel *kernel, const SprigLaunch *launch, const Fact *fact) {
  const Module *module = vulkan_module(kernel->base.module);
  size_t groups[DIMENSIONS];
  switch (fact->kind) {
  case RESOURCE_MODULE_BUFFER:
    if (!module_data(module, fact))
      return bind_allocations(kernel, fact);
    __attribute__((fallthrough));
  case RESOURCE(PrintfBufferStorageBuffer):
  case RESOURCE(ConstantDataStorageBuffer):
  case RESOURCE(ConstantDataUniform):
  case RESOURCE(ProgramScopeVariablesStorageBuffer):
    return bind(kernel, fact, (SprigPlace){.buffer = module_data(module, fact)});
  case RESOURCE(ConstantDataPointerPushConstant):
  case RESOURCE(ProgramScopeVariablePointerPushConstant):
    return store_address(kernel, fact, module_data(module, fact), 0);
  case RESOURCE(LiteralSampler):
    return bind_sampler(kernel, launch, fact, fact->numbers[0]);
  case RESOURCE(SpecConstantGlobalOffset):
    return specialize_numbers(kernel, fact, launch->offset);
  case RESOURCE(SpecConstantWorkDim):
    return specialize_numbers(kernel, fact, &(size_t){launch->dimensions});
  case RESOURCE(SpecConstantSubgroupMaxSize):
    return specialize_numbers(kernel, fact, &(size_t){device_of(kernel)->sub_groups.size});
  case RESOURCE(PushConstantGlobalOffset):
  case RESOURCE(PushConstantRegionOffset):      // these two are only checked for room here,
  case RESOURCE(PushConstantRegionGroupOffset): // and get their values in bind_region
    return push_numbers(kernel, fact, launch->offset);
  case RESOURCE(PushConstantEnqueuedLocalSize):
    return push_numbers(kernel, fact, launch->local);
  case RESOURCE(PushConstantGlobalSize):
    return push_numbers(kernel, fact, launch->global);
  case RESOURCE(PushConstantNumWorkgroups):
    for (int d = 0; d < DIMENSIONS; d++)
      groups[d] = (launch->global[d] + launch->local[d] - 1) / launch->local[d];
    return push_numbers(kernel, fact, groups);
  case RESOURCE(Kernel):
  case RESOURCE(PropertyRequiredWorkgroupSize):
  case RESOURCE(SpecConstantWorkgroupSize):
  case RESOURCE_WORKGROUP_VARIABLE_SIZE:
  case RESOURCE_LOCAL_MEMORY:
  case RESOURCE_SUB_GROUPS:
    return NULL;
  default:
    return unknown_fact(kernel, fact);
  }
}

Error bind_arguments(Kernel *kernel, const SprigLaunch *launch) {
  const Module *module = vulkan_module(kernel->base.module);
  Layout *layout = &kernel->layout;
  layout->constant_count = 0;
  for (size_t i = 0; i < module->constant_count; i++)
    specialize(layout, module->constants[i]);
  for (size_t i = 0; i < layout->slot_count; i++) {
    size_t size = layout->slots[i].block_size;
    Storage *staging;
    size_t offset = take_staging(device_of(kernel), size, &staging);
    if (size)
      bind_slot(layout, i, staging, offset, size);
  }
  each_fact(fact, &layout->facts) {
    const ResourceFormat *format = resource_format(fact->kind);
    TRY((format && *format->fields == FIELD_ORDINAL ? bind_argument : bind_other)(kernel, launch,
                                                                                  fact));
  }
  return NULL;
}

void bind_region(Kernel *kernel, const Region *region) {
  each_fact(fact, &kernel->layout.facts) {
    if (fact->kind == RESOURCE(SpecConstantWorkgroupSize))
      specialize_numbers(kernel, fact, region->group_size);
    else if (fact->kind == RESOURCE(PushConstantRegionOffset))
      push_numbers(kernel, fact, region->first_item);
    else if (fact->kind == RESOURCE(PushConstantRegionGroupOffset))
      push_numbers(kernel, fact, region->first_group);
  }
}
