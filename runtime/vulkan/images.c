#include "runtime/vulkan/images.h"

static VkExtent3D extent_of(const ImageLayout *layout) {
  unsigned dimensions = layout->shape->dimensions;
  return (VkExtent3D){(uint32_t)layout->size[0], dimensions > 1 ? (uint32_t)layout->size[1] : 1,
                      dimensions > 2 ? (uint32_t)layout->size[2] : 1};
}

static VkImageSubresourceRange whole_image(const ImageLayout *layout) {
  const ImageShape *shape = layout->shape;
  bool is_depth = layout->opencl.image_channel_order == CL_DEPTH;
  return (VkImageSubresourceRange){is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                                   0, 1, 0,
                                   shape->is_array ? (uint32_t)layout->size[shape->dimensions] : 1};
}

static Error too_large(void) { return UNSUPPORTED("the image is too large for the device"); }

static Error create_texel_buffer(Device *device, Storage *storage, const ImageLayout *layout) {
  if (layout->size[0] > device->properties.limits.maxTexelBufferElements)
    return too_large();
  return CREATE(device, vkCreateBufferView,
                INFO(VkBufferViewCreateInfo, BUFFER_VIEW_CREATE_INFO, .buffer = storage->handle,
                     .format = layout->vulkan, .range = layout->bytes),
                &storage->texels, "create a texel buffer");
}

static Error check_size(Device *device, const VkImageCreateInfo *image) {
  VkImageFormatProperties most;
  TRY(check_vulkan(device,
                   vkGetPhysicalDeviceImageFormatProperties(device->physical, image->format,
                                                            image->imageType, image->tiling,
                                                            image->usage, 0, &most),
                   "use an image of this shape and format"));
  bool fits = image->extent.width <= most.maxExtent.width &&
              image->extent.height <= most.maxExtent.height &&
              image->extent.depth <= most.maxExtent.depth &&
              image->arrayLayers <= most.maxArrayLayers;
  return fits ? NULL : too_large();
}

static Error create_own_texels(Device *device, Buffer *buffer) {
  const ImageLayout *layout = &buffer->base.image;
  Storage *storage = &buffer->storage;
  const VkImageCreateInfo *image =
      INFO(VkImageCreateInfo, IMAGE_CREATE_INFO,
           .imageType = (VkImageType)(layout->shape->dimensions - 1), .format = layout->vulkan,
           .extent = extent_of(layout), .mipLevels = 1,
           .arrayLayers = whole_image(layout).layerCount, .samples = VK_SAMPLE_COUNT_1_BIT,
           .usage = (buffer->can_be_sampled ? VK_IMAGE_USAGE_SAMPLED_BIT : 0) |
                    (buffer->can_be_stored ? VK_IMAGE_USAGE_STORAGE_BIT : 0) |
                    VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  TRY(check_size(device, image));
  TRY(CREATE(device, vkCreateImage, image, &storage->image, "create an image"));
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device->handle, storage->image, &needs);
  TRY(allocate_memory(device, &needs, SPRIG_MEMORY_DEVICE, &storage->image_memory, NULL));
  TRY(check_vulkan(device,
                   vkBindImageMemory(device->handle, storage->image, storage->image_memory, 0),
                   "bind memory"));
  return CREATE(device, vkCreateImageView,
                INFO(VkImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, .image = storage->image,
                     .viewType = layout->shape->vulkan, .format = layout->vulkan,
                     .subresourceRange = whole_image(layout)),
                &storage->view, "create a view of an image");
}

Error create_image(Device *device, Buffer *buffer) {
  const ImageLayout *layout = &buffer->base.image;
  VkFormatProperties offered;
  vkGetPhysicalDeviceFormatProperties(device->physical, layout->vulkan, &offered);
  bool is_buffer = is_texel_buffer(layout);
  VkFormatFeatureFlags uses = is_buffer ? offered.bufferFeatures : offered.optimalTilingFeatures;
  buffer->can_be_sampled =
      uses & (VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT | VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT);
  buffer->can_be_stored =
      uses & (VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT | VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT);
  if (!buffer->can_be_sampled && !buffer->can_be_stored)
    return UNSUPPORTED("%s cannot use an image of this format", device->properties.deviceName);
  return is_buffer ? create_texel_buffer(device, &buffer->storage, layout)
                   : create_own_texels(device, buffer);
}

Error find_sampler(Device *device, uint32_t mask, bool for_integers, VkSampler *sampler) {
  static const VkSamplerAddressMode MODES[] = {
      VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
      VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER, VK_SAMPLER_ADDRESS_MODE_REPEAT,
      VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
  if (!is_sampler(mask))
    return INVALID("%#x is not the mask of a sampler", mask);
  VkSamplerAddressMode mode = MODES[addressing_of(mask)];
  VkFilter filter = mask & SPRIG_SAMPLER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  VkSampler *kept = &device->samplers[mask][for_integers];
  if (!*kept)
    TRY(CREATE(device, vkCreateSampler,
               INFO(VkSamplerCreateInfo, SAMPLER_CREATE_INFO, .magFilter = filter,
                    .minFilter = filter, .addressModeU = mode, .addressModeV = mode,
                    .addressModeW = mode,
                    .borderColor = for_integers ? VK_BORDER_COLOR_INT_TRANSPARENT_BLACK
                                                : VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK,
                    .unnormalizedCoordinates = !(mask & SPRIG_SAMPLER_NORMALIZED)),
               kept, "create a sampler"));
  *sampler = *kept;
  return NULL;
}

static void wait_for_all(VkCommandBuffer commands, const Buffer *buffer, VkImageLayout from) {
  const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
  vkCmdPipelineBarrier(
      commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
      VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
      INFO(VkMemoryBarrier, MEMORY_BARRIER, .srcAccessMask = any, .dstAccessMask = any), 0, NULL, 1,
      INFO(VkImageMemoryBarrier, IMAGE_MEMORY_BARRIER, .srcAccessMask = any, .dstAccessMask = any,
           .oldLayout = from, .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = buffer->storage.image,
           .subresourceRange = whole_image(&buffer->base.image)));
}

// The image is left in the general layout.
Error move_vulkan_texels(SprigBuffer *image, Direction direction) {
  const VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
  Device *device = vulkan_device(image->device);
  Buffer *buffer = vulkan_buffer(image);
  const Storage *storage = &buffer->storage;
  VkImageSubresourceRange whole = whole_image(&image->image);
  VkBufferImageCopy region = {.imageSubresource = {whole.aspectMask, 0, 0, whole.layerCount},
                              .imageExtent = extent_of(&image->image)};
  VkCommandBuffer commands;
  TRY(begin_work(device, 0, &commands));
  wait_for_all(commands, buffer, direction == TO_IMAGE ? VK_IMAGE_LAYOUT_UNDEFINED : general);
  if (direction == TO_IMAGE)
    vkCmdCopyBufferToImage(commands, storage->handle, storage->image, general, 1, &region);
  else
    vkCmdCopyImageToBuffer(commands, storage->image, general, storage->handle, 1, &region);
  wait_for_all(commands, buffer, general);
  return NULL;
}
