#include "tools/sprig/language.h"

#include "spirv/target.h"
#include "utils/llvm/ir.h"

#define NEEDS(feature) (1U << FEATURE_##feature)

static const char *const never_offered[] = {
    "cl_amd_media_ops",
    "cl_amd_media_ops2",
    "cl_intel_bfloat16_conversions",
    "cl_intel_device_side_avc_motion_estimation",
    "cl_intel_subgroup_buffer_prefetch",
    "cl_khr_subgroup_named_barrier",
};

enum { NEVER = 100 };

// Extensions and features share a row if clang requires them together, or if their needs are equal.
typedef struct Offer {
  const char *names;
  unsigned features;     // of a Vulkan device
  unsigned version[2];   // the least minor version of SPIR-V, on OpenCL and on Vulkan
  const char *extension; // of SPIR-V, on OpenCL
} Offer;

static const Offer offers[] = {
    {"cl_khr_fp16,__opencl_c_ext_fp16_global_atomic_add,__opencl_c_ext_fp16_local_atomic_add,"
     "__opencl_c_ext_fp16_global_atomic_load_store,__opencl_c_ext_fp16_local_atomic_load_store,"
     "__opencl_c_ext_fp16_global_atomic_min_max,__opencl_c_ext_fp16_local_atomic_min_max",
     .features = NEEDS(FLOAT16)},
    // The maths library takes a double apart as a long.
    {"cl_khr_fp64,__opencl_c_fp64", .features = NEEDS(FLOAT64) | NEEDS(INT64)},
    {"cles_khr_int64", .features = NEEDS(INT64)},
    {"cl_khr_int64_base_atomics,cl_khr_int64_extended_atomics",
     .features = NEEDS(INT64) | NEEDS(BUFFER_ATOMICS64) | NEEDS(SHARED_ATOMICS64)},
    // clang's atomic_double comes with the row above.
    {"__opencl_c_ext_fp64_global_atomic_add,__opencl_c_ext_fp64_local_atomic_add,"
     "__opencl_c_ext_fp64_global_atomic_min_max,__opencl_c_ext_fp64_local_atomic_min_max",
     .features = NEEDS(FLOAT64) | NEEDS(INT64) | NEEDS(BUFFER_ATOMICS64) | NEEDS(SHARED_ATOMICS64)},

    {"cl_khr_3d_image_writes,__opencl_c_3d_image_writes", .features = NEEDS(IMAGE_WRITE)},
    {"cl_khr_srgb_image_writes", .features = NEEDS(IMAGE_WRITE)},
    {"__opencl_c_read_write_images", .features = NEEDS(IMAGE_READ) | NEEDS(IMAGE_WRITE)},
    {"cl_khr_mipmap_image_writes", .version = {0, NEVER}},
    {"__opencl_c_pipes", .version = {0, NEVER}},
    {"__opencl_c_device_enqueue", .version = {0, NEVER}},
    {"cl_khr_kernel_clock,__opencl_c_kernel_clock_scope_device,"
     "__opencl_c_kernel_clock_scope_work_group,__opencl_c_kernel_clock_scope_sub_group",
     .version = {0, NEVER}, .extension = "SPV_KHR_shader_clock"},

    {"cl_khr_subgroups,__opencl_c_subgroups", .version = {0, 3}},
    {"cl_intel_subgroups,cl_intel_subgroups_char,cl_intel_subgroups_short,"
     "cl_intel_subgroup_local_block_io",
     .version = {NEVER, 3}, .extension = "SPV_INTEL_subgroups"},
    {"cl_intel_subgroups_long", .features = NEEDS(INT64) | NEEDS(SUB_GROUP_TYPES),
     .version = {NEVER, 3}},
    {"cl_intel_required_subgroup_size", .version = {1, 0}},
    {"cl_khr_subgroup_extended_types", .features = NEEDS(SUB_GROUP_TYPES), .version = {0, 3}},
    {"cl_khr_subgroup_ballot,cl_khr_subgroup_clustered_reduce,cl_khr_subgroup_non_uniform_vote,"
     "cl_khr_subgroup_non_uniform_arithmetic,cl_khr_subgroup_shuffle,"
     "cl_khr_subgroup_shuffle_relative",
     .version = {3, 3}},
    {"cl_khr_subgroup_rotate", .version = {3, 3}, .extension = "SPV_KHR_subgroup_rotate"},
};

static bool can_offer(const Target *target, const Offer *offer) {
  if (target->api == API_OPENCL && offer->version[API_OPENCL] == NEVER) // a vendor's
    return offer->extension && target_prefers(target, offer->extension);
  return !(target->lacks & offer->features) && offer->version[target->api] <= target->max_version &&
         (!offer->extension || target->api == API_VULKAN ||
          target_allows(target, offer->extension));
}

// Whether a -cl-ext of the user's has this name, after this sign.
static bool user_says(Command *command, char sign, const char *name) {
  static const char start[] = "-cl-ext=";
  vec_each(flag, &command->clang_flags)
    if (starts_with(*flag, start) &&
        strstr(arena_printf(&command->arena, ",%s,", *flag + strlen(start)),
               arena_printf(&command->arena, ",%c%s,", sign, name)))
      return true;
  return false;
}

// Turns off all of these names, or none if the user's -cl-ext turns one of them on.
static void withdraw(Command *command, Texts *flags, const char *names) {
  Arena *arena = &command->arena;
  uint32_t count_before = flags->count;
  for (char *rest = arena_printf(arena, "%s", names); rest;) {
    const char *name = strsep(&rest, ",");
    if (user_says(command, '+', name)) {
      flags->count = count_before;
      return;
    }
    vec_push(arena, flags, arena_printf(arena, "-Xclang=-cl-ext=-%s", name));
  }
}

Withdrawn withdrawn_extensions(Command *command) {
  Target target = target_for(command->options);
  target_heed_triple(&target, command->triple ? command->triple : "");
  Withdrawn withdrawn = {0};
  for (size_t i = 0; i < COUNT_OF(never_offered); i++)
    withdraw(command, &withdrawn.always, never_offered[i]);
  // Before OpenCL C 2.0, clang declares the common sub-group builtins only for Intel's extension.
  if (!user_says(command, '-', "cl_intel_subgroups") && !user_says(command, '-', "all"))
    vec_push(&command->arena, &withdrawn.always, "-D__opencl_subgroup_builtins");
  for (const Offer *offer = offers; offer != offers + COUNT_OF(offers); offer++)
    if (!can_offer(&target, offer)) {
      bool is_foreign = target.api == API_OPENCL && offer->version[API_OPENCL] == NEVER;
      withdraw(command, is_foreign ? &withdrawn.always : &withdrawn.here, offer->names);
      withdrawn.removes_types |= (target.lacks & offer->features) != 0;
    }
  if (!target_has(&target, FEATURE_INT64)) // -cl-ext does not know this one
    vec_push(&command->arena, &withdrawn.here, "-U__opencl_c_int64");
  return withdrawn;
}
