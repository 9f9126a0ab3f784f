// Vulkan's images, texel buffers and samplers.
#pragma once

#include "runtime/vulkan/buffers.h"

// Completes a buffer that has an image's layout.
Error create_image(Device *device, Buffer *buffer);
Error move_vulkan_texels(SprigBuffer *image, Direction direction);

// The sampler belongs to the device.
Error find_sampler(Device *device, uint32_t mask, bool for_integers, VkSampler *sampler);
