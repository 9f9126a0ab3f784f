// usage: gpu-stats MODULE.spv
// Compiles each compute shader of a valid module with a Vulkan driver, and prints the driver's
// statistics as lines of NAME=VALUE. The work-group is 64 wide unless the shader has a size, and
// the other specialization constants keep their defaults. gpu.py says how to do without a GPU.
#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

enum { SETS = 4, BINDINGS = 256, STATISTICS = 64, PUSH_CONSTANT_BYTES = 128, HEADER_WORDS = 5 };

typedef struct {
  uint32_t *words;
  size_t count;
} Module;

#define FOR_EACH_INSTRUCTION(w, module)                                                            \
  for (const uint32_t *w = (module).words + HEADER_WORDS; w < (module).words + (module).count;     \
       w += *w >> 16)

static _Noreturn void fail(const char *what) {
  fprintf(stderr, "gpu-stats: cannot %s\n", what);
  exit(EXIT_FAILURE);
}

static void check(VkResult result, const char *what) {
  if (result < 0)
    fail(what);
}

static SpvOp opcode(const uint32_t *instruction) { return *instruction & SpvOpCodeMask; }

static Module read_module(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, 0, SEEK_END))
    fail("open the module");
  long size = ftell(file);
  if (size < 4L * HEADER_WORDS || fseek(file, 0, SEEK_SET))
    fail("find a header");
  Module module = {malloc((size_t)size), (size_t)size / 4};
  if (!module.words || fread(module.words, 4, module.count, file) != module.count)
    fail("read the module");
  fclose(file);
  return module;
}

static const uint32_t *type_with_id(Module module, uint32_t id) {
  FOR_EACH_INSTRUCTION(w, module) {
    if (opcode(w) >= SpvOpTypeVoid && opcode(w) <= SpvOpTypePointer && w[1] == id)
      return w;
  }
  fail("find a type");
}

// The decoration's operand, 0 if it has none, or -1 if the id is not so decorated.
static int decoration(Module module, uint32_t id, SpvDecoration kind) {
  FOR_EACH_INSTRUCTION(w, module) {
    if (opcode(w) == SpvOpDecorate && w[1] == id && w[2] == kind)
      return *w >> 16 > 3 ? (int)w[3] : 0;
  }
  return -1;
}

static VkDescriptorType descriptor_type(Module module, const uint32_t *variable) {
  const uint32_t *type = type_with_id(module, type_with_id(module, variable[1])[3]);
  if (opcode(type) == SpvOpTypeSampler)
    return VK_DESCRIPTOR_TYPE_SAMPLER;
  if (opcode(type) == SpvOpTypeImage && type[3] == SpvDimBuffer)
    return type[7] == 1 ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                        : VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
  if (opcode(type) == SpvOpTypeImage)
    return type[7] == 1 ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
  if (variable[3] == SpvStorageClassUniform &&
      decoration(module, type[1], SpvDecorationBufferBlock) < 0)
    return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static VkDescriptorSetLayout layout_of_set(VkDevice device, Module module, int set) {
  VkDescriptorSetLayoutBinding bindings[BINDINGS];
  for (uint32_t i = 0; i < BINDINGS; i++)
    bindings[i] = (VkDescriptorSetLayoutBinding){.binding = i};
  FOR_EACH_INSTRUCTION(w, module) {
    if (opcode(w) != SpvOpVariable || w[3] == SpvStorageClassFunction ||
        decoration(module, w[2], SpvDecorationDescriptorSet) != set)
      continue;
    int at = decoration(module, w[2], SpvDecorationBinding);
    if (at < 0 || at >= BINDINGS)
      fail("bind a variable");
    bindings[at].descriptorType = descriptor_type(module, w);
    bindings[at].descriptorCount = 1;
    bindings[at].stageFlags = VK_SHADER_STAGE_COMPUTE_BIT;
  }
  VkDescriptorSetLayoutCreateInfo info = {.sType =
                                              VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                          .bindingCount = BINDINGS,
                                          .pBindings = bindings};
  VkDescriptorSetLayout layout;
  check(vkCreateDescriptorSetLayout(device, &info, NULL, &layout), "lay out a set");
  return layout;
}

// One layout for the whole module, so its kernels must agree on the type at each binding.
static VkPipelineLayout layout_of_module(VkDevice device, Module module) {
  VkDescriptorSetLayout sets[SETS];
  for (int set = 0; set < SETS; set++)
    sets[set] = layout_of_set(device, module, set);
  VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, PUSH_CONSTANT_BYTES};
  VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                     .setLayoutCount = SETS,
                                     .pSetLayouts = sets,
                                     .pushConstantRangeCount = 1,
                                     .pPushConstantRanges = &range};
  VkPipelineLayout layout;
  check(vkCreatePipelineLayout(device, &info, NULL, &layout), "lay out the pipeline");
  return layout;
}

static VkDevice open_device(void) {
  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
  VkInstance instance;
  check(vkCreateInstance(&instance_info, NULL, &instance), "start Vulkan");
  VkPhysicalDevice physical;
  uint32_t count = 1;
  if (vkEnumeratePhysicalDevices(instance, &count, &physical) < 0 || !count)
    fail("find a device");
  VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
      .pipelineExecutableInfo = VK_TRUE};
  VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   .queueCount = 1,
                                   .pQueuePriorities = &(float){1}};
  const char *extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
  VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                             .pNext = &statistics,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &queue,
                             .enabledExtensionCount = 1,
                             .ppEnabledExtensionNames = &extension};
  VkDevice device;
  check(vkCreateDevice(physical, &info, NULL, &device), "open the device");
  return device;
}

static VkPipeline compile(VkDevice device, Module module, const char *entry) {
  VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                   .codeSize = 4 * module.count,
                                   .pCode = module.words};
  VkShaderModule shader;
  check(vkCreateShaderModule(device, &code, NULL, &shader), "load the module");
  uint32_t group[3] = {64, 1, 1};
  VkSpecializationMapEntry entries[3] = {{0, 0, 4}, {1, 4, 4}, {2, 8, 4}};
  VkSpecializationInfo constants = {3, entries, sizeof group, group};
  VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = shader,
                .pName = entry,
                .pSpecializationInfo = &constants},
      .layout = layout_of_module(device, module)};
  VkPipeline pipeline;
  check(vkCreateComputePipelines(device, NULL, 1, &info, NULL, &pipeline), "compile the shader");
  return pipeline;
}

static void print_statistics(VkDevice device, VkPipeline pipeline) {
  PFN_vkGetPipelineExecutableStatisticsKHR get_statistics =
      (PFN_vkGetPipelineExecutableStatisticsKHR)vkGetDeviceProcAddr(
          device, "vkGetPipelineExecutableStatisticsKHR");
  VkPipelineExecutableStatisticKHR statistics[STATISTICS];
  uint32_t count = STATISTICS;
  for (uint32_t i = 0; i < count; i++)
    statistics[i] = (VkPipelineExecutableStatisticKHR){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
  VkPipelineExecutableInfoKHR executable = {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                            .pipeline = pipeline};
  check(get_statistics(device, &executable, &count, statistics), "get the statistics");
  for (uint32_t i = 0; i < count; i++)
    if (statistics[i].format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR)
      printf("%s=%llu\n", statistics[i].name, (unsigned long long)statistics[i].value.u64);
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: gpu-stats MODULE.spv\n", stderr);
    return EXIT_FAILURE;
  }
  Module module = read_module(argv[1]);
  VkDevice device = open_device();
  FOR_EACH_INSTRUCTION(w, module) {
    if (opcode(w) == SpvOpEntryPoint)
      print_statistics(device, compile(device, module, (const char *)&w[3]));
  }
  free(module.words);
  return EXIT_SUCCESS;
}
