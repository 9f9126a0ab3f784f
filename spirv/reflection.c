#include "spirv/reflection.h"

#include <stddef.h>

#define OF_KERNEL(name, ...)                                                                       \
  {                                                                                                \
    name, true, { __VA_ARGS__ }                                                                    \
  }
#define OF_MODULE(name, ...)                                                                       \
  {                                                                                                \
    name, false, { __VA_ARGS__ }                                                                   \
  }
#define DESCRIPTOR FIELD_SET, FIELD_BINDING
#define RANGE FIELD_OFFSET, FIELD_SIZE

// clspv's operands are those of SPIRV-Headers' extinst.nonsemantic.clspvreflection.grammar.json.
static const ResourceFormat formats[] = {
    [RESOURCE(ArgumentStorageBuffer)] = OF_KERNEL("buffer", FIELD_ORDINAL, DESCRIPTOR),
    [RESOURCE(ArgumentUniform)] = OF_KERNEL("uniform_buffer", FIELD_ORDINAL, DESCRIPTOR),
    [RESOURCE(ArgumentPodStorageBuffer)] =
        OF_KERNEL("scalar_in_storage_buffer", FIELD_ORDINAL, DESCRIPTOR, RANGE),
    [RESOURCE(ArgumentPodUniform)] =
        OF_KERNEL("scalar_in_uniform_buffer", FIELD_ORDINAL, DESCRIPTOR, RANGE),
    [RESOURCE(ArgumentPodPushConstant)] = OF_KERNEL("scalar", FIELD_ORDINAL, RANGE),
    [RESOURCE(ArgumentPointerPushConstant)] = OF_KERNEL("address", FIELD_ORDINAL, RANGE),
    [RESOURCE(ArgumentPointerUniform)] =
        OF_KERNEL("address_in_uniform_buffer", FIELD_ORDINAL, DESCRIPTOR, RANGE),
    [RESOURCE(ArgumentWorkgroup)] =
        OF_KERNEL("local", FIELD_ORDINAL, FIELD_SPEC_ID, FIELD_ELEMENT_SIZE),
    [RESOURCE(ArgumentSampledImage)] = OF_KERNEL("sampled_image", FIELD_ORDINAL, DESCRIPTOR),
    [RESOURCE(ArgumentStorageImage)] = OF_KERNEL("storage_image", FIELD_ORDINAL, DESCRIPTOR),
    [RESOURCE(ArgumentUniformTexelBuffer)] =
        OF_KERNEL("uniform_texel_buffer", FIELD_ORDINAL, DESCRIPTOR),
    [RESOURCE(ArgumentStorageTexelBuffer)] =
        OF_KERNEL("storage_texel_buffer", FIELD_ORDINAL, DESCRIPTOR),
    [RESOURCE(ArgumentSampler)] = OF_KERNEL("sampler", FIELD_ORDINAL, DESCRIPTOR),
    [RESOURCE(ImageArgumentInfoChannelOrderPushConstant)] =
        OF_KERNEL("channel_order", FIELD_ORDINAL, RANGE),
    [RESOURCE(ImageArgumentInfoChannelDataTypePushConstant)] =
        OF_KERNEL("channel_data_type", FIELD_ORDINAL, RANGE),
    [RESOURCE_SAMPLER_MASK] = OF_KERNEL("sampler_mask", FIELD_ORDINAL, RANGE),
    [RESOURCE(PropertyRequiredWorkgroupSize)] =
        OF_KERNEL("required_work_group_size", FIELD_GROUP_SIZE),
    [RESOURCE(LiteralSampler)] = OF_MODULE("literal_sampler", DESCRIPTOR, FIELD_MASK),
    [RESOURCE(PrintfInfo)] = OF_MODULE("printf_text", FIELD_PRINTF_ID, FIELD_TEXT, FIELD_SIZES),
    [RESOURCE(PrintfBufferStorageBuffer)] = OF_MODULE("printf_buffer", DESCRIPTOR, FIELD_SIZE),
    [RESOURCE(SpecConstantWorkgroupSize)] = OF_MODULE("work_group_size", FIELD_SPEC_IDS),
    [RESOURCE(SpecConstantGlobalOffset)] = OF_MODULE("global_offset", FIELD_SPEC_IDS),
    [RESOURCE(SpecConstantWorkDim)] = OF_MODULE("work_dim", FIELD_SPEC_ID),
    [RESOURCE(SpecConstantSubgroupMaxSize)] = OF_MODULE("max_sub_group_size", FIELD_SPEC_ID),
    [RESOURCE(PushConstantGlobalOffset)] = OF_MODULE("global_offset", RANGE),
    [RESOURCE(PushConstantEnqueuedLocalSize)] = OF_MODULE("enqueued_local_size", RANGE),
    [RESOURCE(PushConstantGlobalSize)] = OF_MODULE("global_size", RANGE),
    [RESOURCE(PushConstantRegionOffset)] = OF_MODULE("region_offset", RANGE),
    [RESOURCE(PushConstantNumWorkgroups)] = OF_MODULE("num_groups", RANGE),
    [RESOURCE(PushConstantRegionGroupOffset)] = OF_MODULE("region_group_offset", RANGE),
    [RESOURCE(ConstantDataStorageBuffer)] = OF_MODULE("constants", DESCRIPTOR, FIELD_DATA),
    [RESOURCE(ConstantDataUniform)] = OF_MODULE("uniform_constants", DESCRIPTOR, FIELD_DATA),
    [RESOURCE(ConstantDataPointerPushConstant)] =
        OF_MODULE("address_of_constants", RANGE, FIELD_DATA),
    [RESOURCE(ProgramScopeVariablesStorageBuffer)] = OF_MODULE("variables", DESCRIPTOR, FIELD_DATA),
    [RESOURCE(ProgramScopeVariablePointerPushConstant)] =
        OF_MODULE("address_of_variables", RANGE, FIELD_DATA),
    [RESOURCE_BUFFER_LIMIT] = OF_KERNEL("buffer_limit", FIELD_ORDINAL, FIELD_SIZE),
    [RESOURCE_BUFFER_IDENTITY] = OF_KERNEL("buffer_identity", FIELD_ORDINAL, FIELD_SPEC_ID),
    [RESOURCE_LOCAL_MEMORY] = OF_KERNEL("local_memory", FIELD_SIZE),
    [RESOURCE_SUB_GROUPS] = OF_KERNEL("sub_groups", FIELD_REQUIRED_SIZE, FIELD_OPERATIONS),
    [RESOURCE_VARIABLE] = OF_MODULE("variable", FIELD_NAME, FIELD_OFFSET, FIELD_SIZE),
    [RESOURCE_ASSUMPTION] = OF_MODULE("assumption", FIELD_NAME),
    [RESOURCE_DISTINCT_BUFFER] = OF_KERNEL("distinct_buffer", FIELD_ORDINAL),
    [RESOURCE_SHORTCUT] = OF_MODULE("shortcut", FIELD_NAME, FIELD_SPEC_ID),
    [RESOURCE_MODULE_BUFFER] = OF_MODULE("module_buffer", FIELD_NAME, DESCRIPTOR, FIELD_SIZE),
};

const ResourceFormat *resource_format(ResourceKind kind) {
  return kind < sizeof formats / sizeof *formats && formats[kind].name ? &formats[kind] : NULL;
}
