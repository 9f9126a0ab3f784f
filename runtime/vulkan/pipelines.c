// A kernel's pipelines: one for each list of specialization constants. What the driver compiled is
// kept in the cache on disk.
#include "runtime/vulkan/limits.h"

#include <inttypes.h>

typedef struct {
  VkSpecializationMapEntry *entries;
  VkPipelineCache cache;
  Text key, stored;
  char *compiled;
  Pipeline pipeline;
} Compilation;

static Error compile(Kernel *kernel, Compilation *compilation, size_t width) {
  Device *device = device_of(kernel);
  const Layout *layout = &kernel->layout;
  SubGroupRequest sub_groups = {0};
  TRY(request_sub_groups(kernel, width, &sub_groups));
  TRY(ALLOCATE(compilation->entries, layout->constant_count));
  for (uint32_t i = 0; i < layout->constant_count; i++)
    compilation->entries[i] = (VkSpecializationMapEntry){
        layout->constants[i].id, (i * sizeof(Constant)) + offsetof(Constant, value),
        layout->constants[i].size};
  VkSpecializationInfo constants = {(uint32_t)layout->constant_count, compilation->entries,
                                    layout->constant_count * sizeof(Constant), layout->constants};
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *size =
      INFO(VkPipelineShaderStageRequiredSubgroupSizeCreateInfo,
           PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
           .requiredSubgroupSize = sub_groups.size);
  const VkPipelineShaderStageCreateInfo *stage = INFO(
      VkPipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO,
      .pNext = sub_groups.size ? size : NULL,
      .flags = sub_groups.are_full ? VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT : 0,
      .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = vulkan_module(kernel->base.module)->shader,
      .pName = kernel->base.info.name, .pSpecializationInfo = &constants);
  VkPipeline *pipeline = &compilation->pipeline.handle;
  return check_created(
      device,
      vkCreateComputePipelines(device->handle, compilation->cache, 1,
                               INFO(VkComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO,
                                    .stage = *stage, .layout = layout->handle),
                               NULL, pipeline),
      (void *)pipeline, "compile the kernel");
}

// The driver looks inside the entry by a key of its own, so a hash of the module is enough here.
static Error compile_through_cache(Kernel *kernel, Compilation *compilation, size_t width) {
  Device *device = device_of(kernel);
  const Cache *cache = &device->base.cache;
  Text *key = &compilation->key, *stored = &compilation->stored;
  text_printf(key, "pipeline %" PRIx64 " %s\n", vulkan_module(kernel->base.module)->hash,
              kernel->base.info.name);
  text_add(key, kernel->layout.constants, kernel->layout.constant_count * sizeof(Constant));
  size_t old_size = cache_get(cache, key, stored) ? stored->size : 0, size = 0;
  TRY(CREATE(device, vkCreatePipelineCache,
             INFO(VkPipelineCacheCreateInfo, PIPELINE_CACHE_CREATE_INFO,
                  .initialDataSize = old_size, .pInitialData = stored->data),
             &compilation->cache, "create a pipeline cache"));
  TRY(compile(kernel, compilation, width));
  if (vkGetPipelineCacheData(device->handle, compilation->cache, &size, NULL) == VK_SUCCESS &&
      size != old_size && (compilation->compiled = malloc(size)) &&
      vkGetPipelineCacheData(device->handle, compilation->cache, &size, compilation->compiled) ==
          VK_SUCCESS)
    cache_put(cache, key, (Bytes){compilation->compiled, size});
  return NULL;
}

static Error add_pipeline(Kernel *kernel, Compilation *compilation, size_t width) {
  Layout *layout = &kernel->layout;
  Pipeline *pipeline = &compilation->pipeline;
  TRY(ALLOCATE(pipeline->constants, layout->constant_count));
  memcpy(pipeline->constants, layout->constants, layout->constant_count * sizeof(Constant));
  pipeline->constant_count = layout->constant_count;
  bool has_cache = device_of(kernel)->base.cache.folder.size;
  TRY((has_cache ? compile_through_cache : compile)(kernel, compilation, width));
  return APPEND(layout->pipelines, layout->pipeline_count, *pipeline);
}

static void destroy_pipeline(const Device *device, const Pipeline *pipeline) {
  vkDestroyPipeline(device->handle, pipeline->handle, NULL);
  free(pipeline->constants);
}

Error find_pipeline(Kernel *kernel, size_t width, VkPipeline *pipeline) {
  const Layout *layout = &kernel->layout;
  for (size_t i = 0; i < layout->pipeline_count; i++) {
    const Pipeline *each = &layout->pipelines[i];
    if (each->constant_count == layout->constant_count &&
        memcmp(each->constants, layout->constants, each->constant_count * sizeof(Constant)) == 0) {
      *pipeline = each->handle;
      return NULL;
    }
  }
  Compilation compilation = {0};
  Error error = add_pipeline(kernel, &compilation, width);
  *pipeline = compilation.pipeline.handle;
  if (error)
    destroy_pipeline(device_of(kernel), &compilation.pipeline);
  vkDestroyPipelineCache(device_of(kernel)->handle, compilation.cache, NULL);
  free(compilation.entries);
  free(compilation.key.data);
  free(compilation.stored.data);
  free(compilation.compiled);
  return error;
}

void destroy_pipelines(Kernel *kernel) {
  Layout *layout = &kernel->layout;
  while (layout->pipeline_count)
    destroy_pipeline(device_of(kernel), &layout->pipelines[--layout->pipeline_count]);
  free(layout->pipelines);
  layout->pipelines = NULL;
}
