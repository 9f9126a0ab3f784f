#include "emit/vulkan/resources.h"

// The operands are those of SPIRV-Headers' extinst.nonsemantic.clspvreflection.grammar.json.
static const ResourceFormat formats[] = {
    [RESOURCE(ArgumentStorageBuffer)] = {"buffer", "osb"},
    [RESOURCE(ArgumentPodStorageBuffer)] = {"scalar_in_storage_buffer", "osbfz"},
    [RESOURCE(ArgumentPodUniform)] = {"scalar_in_uniform_buffer", "osbfz"},
    [RESOURCE(ArgumentPodPushConstant)] = {"scalar", "ofz"},
    [RESOURCE(ArgumentPointerPushConstant)] = {"address", "ofz"},
    [RESOURCE(ArgumentPointerUniform)] = {"address_in_uniform_buffer", "osbfz"},
    [RESOURCE(ArgumentWorkgroup)] = {"local", "oie"},
    [RESOURCE(ArgumentSampledImage)] = {"sampled_image", "osb"},
    [RESOURCE(ArgumentStorageImage)] = {"storage_image", "osb"},
    [RESOURCE(ArgumentUniformTexelBuffer)] = {"uniform_texel_buffer", "osb"},
    [RESOURCE(ArgumentStorageTexelBuffer)] = {"storage_texel_buffer", "osb"},
    [RESOURCE(ArgumentSampler)] = {"sampler", "osb"},
    [RESOURCE(ImageArgumentInfoChannelOrderPushConstant)] = {"channel_order", "ofz"},
    [RESOURCE(ImageArgumentInfoChannelDataTypePushConstant)] = {"channel_data_type", "ofz"},
    [RESOURCE_SAMPLER_MASK] = {"sampler_mask", "ofz"},
    [RESOURCE(LiteralSampler)] = {"literal_sampler", "sbm"},
    [RESOURCE(PrintfInfo)] = {"printf_text", "nta"},
    [RESOURCE(PrintfBufferStorageBuffer)] = {"printf_buffer", "sbz"},
    [RESOURCE(SpecConstantWorkgroupSize)] = {"work_group_size", "I"},
    [RESOURCE(SpecConstantGlobalOffset)] = {"global_offset", "I"},
    [RESOURCE(SpecConstantWorkDim)] = {"work_dim", "i"},
    [RESOURCE(PushConstantGlobalOffset)] = {"global_offset", "fz"},
    [RESOURCE(PushConstantEnqueuedLocalSize)] = {"enqueued_local_size", "fz"},
    [RESOURCE(PushConstantGlobalSize)] = {"global_size", "fz"},
    [RESOURCE(PushConstantRegionOffset)] = {"region_offset", "fz"},
    [RESOURCE(PushConstantNumWorkgroups)] = {"num_groups", "fz"},
    [RESOURCE(PushConstantRegionGroupOffset)] = {"region_group_offset", "fz"},
    [RESOURCE(ConstantDataStorageBuffer)] = {"constants", "sbd"},
    [RESOURCE(ProgramScopeVariablesStorageBuffer)] = {"variables", "sbd"},
    [RESOURCE_BUFFER_LIMIT] = {"buffer_limit", "oz"},
    [RESOURCE_BUFFER_IDENTITY] = {"buffer_identity", "oi"},
    [RESOURCE_LOCAL_MEMORY] = {"local_memory", "z"},
    [RESOURCE_SUB_GROUPS] = {"sub_groups", "rp"},
    [RESOURCE_VARIABLE] = {"variable", "Nfz"},
    [RESOURCE_ASSUMPTION] = {"assumption", "N"},
};

const ResourceFormat *resource_format(ResourceKind kind) { return &formats[kind]; }

static const char *hexadecimal(Arena *arena, const uint8_t *bytes, size_t size) {
  static const char digits[] = "0123456789abcdef";
  char *text = arena_alloc(arena, 2 * size + 1);
  for (size_t i = 0; i < size; i++) {
    text[2 * i] = digits[bytes[i] >> 4];
    text[2 * i + 1] = digits[bytes[i] & 15];
  }
  return text;
}

ResourceField resource_field(Arena *arena, const Resource *resource, char letter) {
  switch (letter) {
  case 'o':
    return (ResourceField){"ordinal", &resource->ordinal, .count = 1};
  case 's':
    return (ResourceField){"set", &resource->set, .count = 1};
  case 'b':
    return (ResourceField){"binding", &resource->binding, .count = 1};
  case 'f':
    return (ResourceField){"offset", &resource->offset, .count = 1};
  case 'z':
    return (ResourceField){"size", &resource->size, .count = 1};
  case 'e':
    return (ResourceField){"element_size", &resource->size, .count = 1};
  case 'i':
    return (ResourceField){"spec_id", resource->spec_ids, .count = 1};
  case 'I':
    return (ResourceField){"spec_ids", resource->spec_ids, .count = DIMENSIONS, .is_list = true};
  case 'm':
    return (ResourceField){"mask", &resource->number, .count = 1};
  case 'n':
    return (ResourceField){"id", &resource->number, .count = 1};
  case 'r':
    return (ResourceField){"required_size", &resource->size, .count = 1};
  case 'p':
    return (ResourceField){"operations", &resource->number, .count = 1};
  case 'N':
    return (ResourceField){"name", .text = resource->text};
  case 't':
    return (ResourceField){"text", .text = resource->text};
  case 'a':
    return (ResourceField){"sizes", resource->sizes.items, resource->sizes.count, .is_list = true};
  default:
    return (ResourceField){"data", .text = hexadecimal(arena, resource->data, resource->size)};
  }
}
