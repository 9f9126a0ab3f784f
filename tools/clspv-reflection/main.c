// Prints a module's reflection as clspv's "descriptor map": a line of comma-separated keys and
// values for each thing that the host must supply. PoCL's Vulkan driver reads it.
#include "runtime/reflection.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <stdio.h>
#include <unistd.h>

static const char usage[] = "usage: clspv-reflection [--target-env ENV] [-d] [-o OUTPUT] MODULE\n";

typedef struct {
  Code code;
  const char *kernel; // the last that was declared
  uint32_t function;  // and its function
  Text out;
} Map;

typedef Error Printer(Map *map, const Fact *fact, const char *name);

static Error print_kernel(Map *map, const Fact *fact, const char *name) {
  map->kernel = fact->text;
  map->function = fact->function;
  text_printf(&map->out, "%s,%s\n", name, fact->text);
  return NULL;
}

static bool has_field(const Fact *fact, ResourceField wanted) {
  for (const ResourceField *field = resource_format(fact->kind)->fields; *field; field++)
    if (*field == wanted)
      return true;
  return false;
}

static Error print_argument(Map *map, const Fact *fact, const char *kind) {
  const char *name, *type;
  if (!map->kernel || fact->function != map->function)
    return UNSUPPORTED("%s lists an argument apart from its kernel", map->code.name);
  TRY(read_argument_info(&map->code, fact, &name, &type));
  Text *out = &map->out;
  text_printf(out, "kernel,%s,arg,%s,argOrdinal,%u", map->kernel, name, fact->ordinal);
  if (has_field(fact, FIELD_BINDING))
    text_printf(out, ",descriptorSet,%u,binding,%u", fact->set, fact->binding);
  if (has_field(fact, FIELD_SPEC_ID))
    text_printf(out, ",argKind,%s,arrayElemSize,%u,arrayNumElemSpecId,%u", kind, fact->size,
                fact->numbers[0]);
  else
    text_printf(out, ",offset,%u,argKind,%s", fact->offset, kind);
  if (has_field(fact, FIELD_SIZE))
    text_printf(out, ",argSize,%u", fact->size);
  text_printf(out, "\n");
  return NULL;
}

static Error print_constants(Map *map, const Fact *fact, const char *kind) {
  text_printf(&map->out, "constant,descriptorSet,%u,binding,%u,kind,%s,hexbytes,%s\n", fact->set,
              fact->binding, kind, fact->text);
  return NULL;
}

static Error print_spec_constants(Map *map, const Fact *fact, const char *name) {
  static const char *const axes[DIMENSIONS] = {"_x", "_y", "_z"};
  for (uint32_t i = 0; i < DIMENSIONS && i < fact->number_count; i++)
    text_printf(&map->out, "spec_constant,%s%s,spec_id,%u\n", name,
                fact->number_count > 1 ? axes[i] : "", fact->numbers[i]);
  return NULL;
}

static Error print_push_constant(Map *map, const Fact *fact, const char *name) {
  text_printf(&map->out, "pushconstant,name,%s,offset,%u,size,%u\n", name, fact->offset,
              fact->size);
  return NULL;
}

// The mask has OpenCL C's bits.
static Error print_sampler(Map *map, const Fact *fact, const char *name) {
  static const char *const addressing[] = {"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT",
                                           "MIRRORED_REPEAT"};
  uint32_t mask = fact->numbers[0], mode = mask >> 1 & 7;
  if (mode >= COUNT_OF(addressing))
    return malformed(&map->code, "a sampler has no addressing mode");
  text_printf(&map->out,
              "%s,%u,samplerExpr,\"CLK_NORMALIZED_COORDS_%s|CLK_ADDRESS_%s|CLK_FILTER_%s\","
              "descriptorSet,%u,binding,%u\n",
              name, mask, mask & 1 ? "TRUE" : "FALSE", addressing[mode],
              mask & 0x20 ? "LINEAR" : "NEAREST", fact->set, fact->binding);
  return NULL;
}

// The format has no line for the other kinds.
static const struct {
  Printer *print;
  const char *name;
} lines[] = {
    [RESOURCE(Kernel)] = {print_kernel, "kernel_decl"},
    [RESOURCE(ArgumentStorageBuffer)] = {print_argument, "buffer"},
    [RESOURCE(ArgumentUniform)] = {print_argument, "buffer_ubo"},
    [RESOURCE(ArgumentPodStorageBuffer)] = {print_argument, "pod"},
    [RESOURCE(ArgumentPodUniform)] = {print_argument, "pod_ubo"},
    [RESOURCE(ArgumentPodPushConstant)] = {print_argument, "pod_pushconstant"},
    [RESOURCE(ArgumentSampledImage)] = {print_argument, "ro_image"},
    [RESOURCE(ArgumentStorageImage)] = {print_argument, "wo_image"},
    [RESOURCE(ArgumentSampler)] = {print_argument, "sampler"},
    [RESOURCE(ArgumentWorkgroup)] = {print_argument, "local"},
    [RESOURCE(ConstantDataStorageBuffer)] = {print_constants, "buffer"},
    [RESOURCE(ConstantDataUniform)] = {print_constants, "buffer_ubo"},
    [RESOURCE(SpecConstantWorkgroupSize)] = {print_spec_constants, "workgroup_size"},
    [RESOURCE(SpecConstantGlobalOffset)] = {print_spec_constants, "global_offset"},
    [RESOURCE(SpecConstantWorkDim)] = {print_spec_constants, "work_dim"},
    [RESOURCE(PushConstantGlobalOffset)] = {print_push_constant, "global_offset"},
    [RESOURCE(PushConstantEnqueuedLocalSize)] = {print_push_constant, "enqueued_local_size"},
    [RESOURCE(PushConstantGlobalSize)] = {print_push_constant, "global_size"},
    [RESOURCE(PushConstantRegionOffset)] = {print_push_constant, "region_offset"},
    [RESOURCE(PushConstantNumWorkgroups)] = {print_push_constant, "num_workgroups"},
    [RESOURCE(PushConstantRegionGroupOffset)] = {print_push_constant, "region_group_offset"},
    [RESOURCE(LiteralSampler)] = {print_sampler, "sampler"},
};

// As from clspv, the kernels come first.
static Error print_facts(Map *map, const Reflection *all, bool of_kernels) {
  each_fact(fact, all) {
    if (fact->kind < COUNT_OF(lines) && lines[fact->kind].print &&
        (fact->function != 0) == of_kernels)
      TRY(lines[fact->kind].print(map, fact, lines[fact->kind].name));
  }
  return text_error(&map->out);
}

static Error read_module(Code *code, const char *path) {
  Text file = {0};
  int problem = text_add_file(&file, path);
  Error error = problem ? NOT_FOUND("cannot read %s: %s", path, strerror(problem))
                        : read_code(code, path, text_bytes(&file));
  free(file.data);
  return error;
}

static Error write_map(Bytes map, const char *path) {
  int file = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666) : STDOUT_FILENO;
  int problem = file < 0 ? errno : write_and_close(file, &map, 1);
  return problem ? INVALID("cannot write %s: %s", path ? path : "the map", strerror(problem))
                 : NULL;
}

static Error run(Map *map, Reflection *all, const char *input, const char *output) {
  TRY(read_module(&map->code, input));
  TRY(read_reflection(&map->code, all));
  TRY(print_facts(map, all, true));
  TRY(print_facts(map, all, false));
  return write_map(text_bytes(&map->out), output);
}

int main(int argc, char **argv) {
  // --target-env and -d are for clspv's validation of the module, which this does not do.
  static const struct option options[] = {
      {"target-env", required_argument, NULL, 'd'}, {"help", no_argument, NULL, 'h'}, {0}};
  const char *output = NULL;
  int flag;
  while ((flag = getopt_long(argc, argv, "dho:", options, NULL)) == 'd' || flag == 'o')
    if (flag == 'o')
      output = optarg;
  if (flag != -1 || optind != argc - 1) {
    fputs(usage, flag == 'h' ? stdout : stderr);
    return flag != 'h';
  }
  Map map = {0};
  Reflection all = {0};
  Error error = run(&map, &all, argv[optind], output);
  int status = error != NULL;
  if (error)
    fprintf(stderr, "clspv-reflection: error: %s\n", error->message);
  sprig_error_destroy(error);
  free(all.facts);
  free(map.out.data);
  free_code(&map.code);
  return status;
}
