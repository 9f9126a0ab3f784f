#include "runtime/vulkan_images.h"

static void check_format(const Device *device, const Binding *binding) {
  static const VkFormatFeatureFlags NEEDS[] = {
      [VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE] = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT,
      [VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] = VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT,
      [VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER] = VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT,
      [VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER] = VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT,
  };
  VkFormatProperties offered;
  vkGetPhysicalDeviceFormatProperties(device->physical, binding->layout->vulkan, &offered);
  if (!((offered.optimalTilingFeatures | offered.bufferFeatures) & NEEDS[binding->type]))
    fail("%s cannot use an image of this format in this way", device->properties.deviceName);
}

static void create_texel_buffer(const Device *device, Binding *binding) {
  const ImageLayout *layout = binding->layout;
  if (layout->size[0] > device->properties.limits.maxTexelBufferElements)
    fail("the image is too large for the device");
  check_vulkan(vkCreateBufferView(device->handle,
                                  INFO(VkBufferViewCreateInfo, BUFFER_VIEW_CREATE_INFO,
                                       .buffer = binding->buffer.handle, .format = layout->vulkan,
                                       .range = layout->bytes),
                                  NULL, &binding->texels),
               "create a texel buffer");
}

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

static void check_size(const Device *device, const VkImageCreateInfo *image) {
  VkImageFormatProperties most;
  check_vulkan(vkGetPhysicalDeviceImageFormatProperties(device->physical, image->format,
                                                        image->imageType, image->tiling,
                                                        image->usage, 0, &most),
               "use an image of this shape and format");
  if (image->extent.width > most.maxExtent.width || image->extent.height > most.maxExtent.height ||
      image->extent.depth > most.maxExtent.depth || image->arrayLayers > most.maxArrayLayers)
    fail("the image is too large for the device");
}

void create_image(const Device *device, Binding *binding) {
  const ImageLayout *layout = binding->layout;
  check_format(device, binding);
  if (binding->type >= VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER) {
    create_texel_buffer(device, binding);
    return;
  }
  bool is_sampled = binding->type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  const VkImageCreateInfo *image =
      INFO(VkImageCreateInfo, IMAGE_CREATE_INFO,
           .imageType = (VkImageType)(layout->shape->dimensions - 1), .format = layout->vulkan,
           .extent = extent_of(layout), .mipLevels = 1,
           .arrayLayers = whole_image(layout).layerCount, .samples = VK_SAMPLE_COUNT_1_BIT,
           .usage = (is_sampled ? VK_IMAGE_USAGE_SAMPLED_BIT : VK_IMAGE_USAGE_STORAGE_BIT) |
                    VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  check_size(device, image);
  check_vulkan(vkCreateImage(device->handle, image, NULL, &binding->image), "create an image");
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device->handle, binding->image, &needs);
  binding->memory = allocate_memory(device, &needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  if (!binding->memory)
    fail("the device has no room for an image of %zu bytes", layout->bytes);
  check_vulkan(vkBindImageMemory(device->handle, binding->image, binding->memory, 0),
               "bind memory");
  check_vulkan(
      vkCreateImageView(device->handle,
                        INFO(VkImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, .image = binding->image,
                             .viewType = layout->shape->vulkan, .format = layout->vulkan,
                             .subresourceRange = whole_image(layout)),
                        NULL, &binding->view),
      "create a view of an image");
}

VkSampler create_sampler(const Device *device, uint32_t mask, bool for_integers) {
  static const VkSamplerAddressMode MODES[] = {
      VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
      VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER, VK_SAMPLER_ADDRESS_MODE_REPEAT,
      VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
  if (addressing_of(mask) >= COUNT_OF(MODES))
    fail("%#x is not the mask of a sampler", mask);
  VkSamplerAddressMode mode = MODES[addressing_of(mask)];
  VkFilter filter = mask & SAMPLER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  VkSampler sampler;
  check_vulkan(
      vkCreateSampler(device->handle,
                      INFO(VkSamplerCreateInfo, SAMPLER_CREATE_INFO, .magFilter = filter,
                           .minFilter = filter, .addressModeU = mode, .addressModeV = mode,
                           .addressModeW = mode,
                           .borderColor = for_integers ? VK_BORDER_COLOR_INT_TRANSPARENT_BLACK
                                                       : VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK,
                           .unnormalizedCoordinates = !(mask & SAMPLER_NORMALIZED)),
                      NULL, &sampler),
      "create a sampler");
  return sampler;
}

void destroy_binding(const Device *device, const Binding *binding) {
  vkDestroySampler(device->handle, binding->sampler, NULL);
  vkDestroyBufferView(device->handle, binding->texels, NULL);
  vkDestroyImageView(device->handle, binding->view, NULL);
  vkDestroyImage(device->handle, binding->image, NULL);
  vkFreeMemory(device->handle, binding->memory, NULL);
}

static void wait_for_all(VkCommandBuffer commands, const Binding *binding, VkImageLayout from) {
  const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
  vkCmdPipelineBarrier(
      commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
      VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
      INFO(VkMemoryBarrier, MEMORY_BARRIER, .srcAccessMask = any, .dstAccessMask = any), 0, NULL, 1,
      INFO(VkImageMemoryBarrier, IMAGE_MEMORY_BARRIER, .srcAccessMask = any, .dstAccessMask = any,
           .oldLayout = from, .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = binding->image,
           .subresourceRange = whole_image(binding->layout)));
}

void copy_image(VkCommandBuffer commands, const Binding *binding, Direction direction) {
  const VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
  VkImageSubresourceRange whole = whole_image(binding->layout);
  VkBufferImageCopy region = {.imageSubresource = {whole.aspectMask, 0, 0, whole.layerCount},
                              .imageExtent = extent_of(binding->layout)};
  wait_for_all(commands, binding, direction == TO_DEVICE ? VK_IMAGE_LAYOUT_UNDEFINED : general);
  if (direction == TO_DEVICE)
    vkCmdCopyBufferToImage(commands, binding->buffer.handle, binding->image, general, 1, &region);
  else
    vkCmdCopyImageToBuffer(commands, binding->image, general, binding->buffer.handle, 1, &region);
  wait_for_all(commands, binding, general);
}
