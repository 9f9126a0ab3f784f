// usage: launch-cost MODULE.spv ROUNDS
// The module's kernel `empty` takes one buffer. Each round prints a line with the microseconds that
// a launch takes: by hand and through the library with a wait after each, and then both queued.
#include "../runtime/Inputs/user.h"

#include <time.h>
#include <vulkan/vulkan.h>

#define INFO(type, tag, ...) (&(type){.sType = VK_STRUCTURE_TYPE_##tag, __VA_ARGS__})
#define CHECK(call) ((call) < VK_SUCCESS ? abort() : (void)0)

enum { LAUNCHES = 1000, MOST_WORDS = 1 << 12 };

// The least that a Vulkan host needs. All is left to the end of the process.
static struct {
  VkDevice device;
  VkQueue queue;
  VkPipelineLayout layout;
  VkPipeline pipeline;
  VkDescriptorSet set;
  VkCommandPool pool;
  VkCommandBuffer commands;
  VkFence fence;
} hand;

static SprigDevice *device;
static SprigKernel *kernel;
static SprigBuffer *buffer;

static void open_by_hand(void) {
  VkInstance instance;
  VkPhysicalDevice physical;
  CHECK(vkCreateInstance(INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO,
                              .pApplicationInfo = INFO(VkApplicationInfo, APPLICATION_INFO,
                                                       .apiVersion = VK_API_VERSION_1_3)),
                         NULL, &instance));
  CHECK(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical));
  CHECK(vkCreateDevice(
      physical,
      INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
           .pQueueCreateInfos = INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1, .pQueuePriorities = &(float){1})),
      NULL, &hand.device));
  vkGetDeviceQueue(hand.device, 0, 0, &hand.queue);
  CHECK(vkCreateCommandPool(hand.device, INFO(VkCommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO),
                            NULL, &hand.pool));
  CHECK(vkAllocateCommandBuffers(hand.device,
                                 INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
                                      .commandPool = hand.pool, .commandBufferCount = 1),
                                 &hand.commands));
  CHECK(vkCreateFence(hand.device, INFO(VkFenceCreateInfo, FENCE_CREATE_INFO), NULL, &hand.fence));
}

static VkDescriptorSetLayout bind_by_hand(void) {
  const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  VkDescriptorSetLayout layout;
  VkDescriptorPool pool;
  VkBuffer handle;
  VkDeviceMemory memory;
  VkMemoryRequirements needs;
  CHECK(vkCreateBuffer(hand.device,
                       INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO, .size = 16,
                            .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
                       NULL, &handle));
  vkGetBufferMemoryRequirements(hand.device, handle, &needs);
  CHECK(vkAllocateMemory(hand.device,
                         INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO,
                              .allocationSize = needs.size,
                              .memoryTypeIndex = (uint32_t)__builtin_ctz(needs.memoryTypeBits)),
                         NULL, &memory));
  CHECK(vkBindBufferMemory(hand.device, handle, memory, 0));
  VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  CHECK(vkCreateDescriptorSetLayout(hand.device,
                                    INFO(VkDescriptorSetLayoutCreateInfo,
                                         DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
                                         .pBindings = &binding),
                                    NULL, &layout));
  VkDescriptorPoolSize size = {type, 1};
  CHECK(vkCreateDescriptorPool(hand.device,
                               INFO(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO,
                                    .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size),
                               NULL, &pool));
  CHECK(vkAllocateDescriptorSets(hand.device,
                                 INFO(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO,
                                      .descriptorPool = pool, .descriptorSetCount = 1,
                                      .pSetLayouts = &layout),
                                 &hand.set));
  VkDescriptorBufferInfo whole = {handle, 0, VK_WHOLE_SIZE};
  vkUpdateDescriptorSets(hand.device, 1,
                         INFO(VkWriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = hand.set,
                              .descriptorCount = 1, .descriptorType = type, .pBufferInfo = &whole),
                         0, NULL);
  return layout;
}

static void compile_by_hand(const uint32_t *words, size_t size, VkDescriptorSetLayout layout) {
  VkShaderModule shader;
  CHECK(vkCreateShaderModule(
      hand.device,
      INFO(VkShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = words),
      NULL, &shader));
  CHECK(vkCreatePipelineLayout(hand.device,
                               INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO,
                                    .setLayoutCount = 1, .pSetLayouts = &layout),
                               NULL, &hand.layout));
  CHECK(vkCreateComputePipelines(
      hand.device, VK_NULL_HANDLE, 1,
      INFO(VkComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .layout = hand.layout,
           .stage =
               *INFO(VkPipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO,
                     .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = shader, .pName = "empty")),
      NULL, &hand.pipeline));
}

// Each launch is followed by the barrier that its results need.
static void launch_by_hand(int count) {
  CHECK(vkResetCommandPool(hand.device, hand.pool, 0));
  CHECK(vkBeginCommandBuffer(hand.commands,
                             INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO,
                                  .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT)));
  for (int i = 0; i < count; i++) {
    vkCmdBindPipeline(hand.commands, VK_PIPELINE_BIND_POINT_COMPUTE, hand.pipeline);
    vkCmdBindDescriptorSets(hand.commands, VK_PIPELINE_BIND_POINT_COMPUTE, hand.layout, 0, 1,
                            &hand.set, 0, NULL);
    vkCmdDispatch(hand.commands, 1, 1, 1);
    vkCmdPipelineBarrier(hand.commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         INFO(VkMemoryBarrier, MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT),
                         0, NULL, 0, NULL);
  }
  CHECK(vkEndCommandBuffer(hand.commands));
  CHECK(vkQueueSubmit(
      hand.queue, 1,
      INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &hand.commands),
      hand.fence));
  CHECK(vkWaitForFences(hand.device, 1, &hand.fence, VK_TRUE, UINT64_MAX));
  CHECK(vkResetFences(hand.device, 1, &hand.fence));
}

static void launch_by_library(int count) {
  for (int i = 0; i < count; i++)
    OK(LAUNCH(kernel, 1, BUFFER(buffer)));
  OK(sprig_device_wait(device));
}

static double microseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return ((double)now.tv_sec * 1e6) + ((double)now.tv_nsec * 1e-3);
}

// Prints the wall time, and the CPU time of all threads.
static void measure(void (*launch)(int), int between_waits) {
  double wall = microseconds(CLOCK_MONOTONIC), cpu = microseconds(CLOCK_PROCESS_CPUTIME_ID);
  for (int done = 0; done < LAUNCHES; done += between_waits)
    launch(between_waits);
  printf("%f %f ", (microseconds(CLOCK_MONOTONIC) - wall) / LAUNCHES,
         (microseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu) / LAUNCHES);
}

int main(int argc, char **argv) {
  static uint32_t words[MOST_WORDS];
  FILE *file = argc == 3 ? fopen(argv[1], "rb") : NULL;
  if (!file)
    return EXIT_FAILURE;
  size_t size = fread(words, 1, sizeof words, file);
  fclose(file);
  open_by_hand();
  compile_by_hand(words, size, bind_by_hand());
  SprigModule *module;
  OK(sprig_device_open(&(SprigDeviceOptions){.no_cache = true}, &device));
  OK(sprig_module_load(device, argv[1], words, size, NULL, &module));
  kernel = kernel_of(module, "empty");
  buffer = zeros(device, 16);
  launch_by_hand(1);
  launch_by_library(1);
  for (long rounds = strtol(argv[2], NULL, 10); rounds > 0; rounds--) {
    measure(launch_by_hand, 1);
    measure(launch_by_library, 1);
    measure(launch_by_hand, LAUNCHES);
    measure(launch_by_library, LAUNCHES);
    putchar('\n');
  }
  OK(sprig_device_close(device));
}
