// A kernel's descriptor sets. A set may not be rewritten while queued work uses it, so a kernel has
// at most one for each launch in the ring of batches.
#include "runtime/vulkan/kernel.h"

enum { WORTH_KEEPING = 8 }; // a program may take turns with that many lists of arguments

static Error allocate_sets(Device *device, const Layout *layout, Descriptors *descriptors) {
  VkDescriptorPoolSize sizes[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1];
  for (VkDescriptorType type = 0; type < COUNT_OF(sizes); type++)
    sizes[type] = (VkDescriptorPoolSize){type, 1};
  for (size_t i = 0; i < layout->slot_count; i++)
    sizes[layout->slots[i].type].descriptorCount++;
  TRY(ALLOCATE(descriptors->contents, layout->slot_count));
  TRY(CREATE(device, vkCreateDescriptorPool,
             INFO(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO,
                  .maxSets = layout->set_count, .poolSizeCount = COUNT_OF(sizes),
                  .pPoolSizes = sizes),
             &descriptors->pool, "create a descriptor pool"));
  return check_vulkan(
      device,
      vkAllocateDescriptorSets(device->handle,
                               INFO(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO,
                                    .descriptorPool = descriptors->pool,
                                    .descriptorSetCount = layout->set_count,
                                    .pSetLayouts = layout->set_layouts),
                               descriptors->sets),
      "allocate descriptors");
}

static void destroy_sets(const Device *device, const Descriptors *descriptors) {
  vkDestroyDescriptorPool(device->handle, descriptors->pool, NULL);
  free(descriptors->contents);
}

static Error add_descriptors(Device *device, Layout *layout) {
  Descriptors added = {0};
  Error error = allocate_sets(device, layout, &added);
  if (!error)
    error = APPEND(layout->descriptors, layout->descriptors_count, added);
  if (error)
    destroy_sets(device, &added);
  return error;
}

static void write_sets(const Device *device, const Layout *layout, Descriptors *descriptors) {
  for (size_t i = 0; i < layout->slot_count; i++) {
    const Slot *slot = &layout->slots[i];
    const Bound *bound = &layout->bound[i];
    const Storage none = {0}, *storage = layout->touched[i] ? layout->touched[i] : &none;
    VkDescriptorBufferInfo range = {storage->handle, bound->offset, bound->range};
    VkDescriptorImageInfo image = {bound->sampler, storage->view, VK_IMAGE_LAYOUT_GENERAL};
    vkUpdateDescriptorSets(
        device->handle, 1,
        INFO(VkWriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = descriptors->sets[slot->set],
             .dstBinding = slot->binding, .descriptorCount = 1, .descriptorType = slot->type,
             .pImageInfo = &image, .pBufferInfo = &range, .pTexelBufferView = &storage->texels),
        0, NULL);
    descriptors->contents[i] = *bound;
  }
}

Error find_descriptors(Kernel *kernel, const VkDescriptorSet **sets) {
  Device *device = device_of(kernel);
  Layout *layout = &kernel->layout;
  Descriptors *found = NULL, *oldest = NULL;
  for (size_t i = 0; !found && i < layout->descriptors_count; i++) {
    Descriptors *each = &layout->descriptors[i];
    if (memcmp(each->contents, layout->bound, layout->slot_count * sizeof(Bound)) == 0)
      found = each;
    if (!oldest || each->last_batch < oldest->last_batch)
      oldest = each;
  }
  if (!found) {
    if (layout->descriptors_count < WORTH_KEEPING || oldest->last_batch > device->queue.finished) {
      TRY(add_descriptors(device, layout));
      oldest = &layout->descriptors[layout->descriptors_count - 1];
    }
    write_sets(device, layout, found = oldest);
  }
  found->last_batch = device->queue.current;
  *sets = found->sets;
  return NULL;
}

void destroy_descriptors(Kernel *kernel) {
  for (size_t i = 0; i < kernel->layout.descriptors_count; i++)
    destroy_sets(device_of(kernel), &kernel->layout.descriptors[i]);
  free(kernel->layout.descriptors);
}
