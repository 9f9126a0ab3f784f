// Builds CUDA and HIP programs. Clang compiles such a file twice: to LLVM IR for the device, and to
// an object file for the host that embeds the IR. libsprig-cuda translates it when the program
// runs.
#include "runtime/cuda/image.h"
#include "tools/sprig-cc/build.h"
#include "tools/sprig/chevrons.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool is_language(const Source *source, const char *language) {
  return strcmp(source->language, language) == 0;
}
static bool has_kernels(const Source *source) {
  return is_language(source, "cuda") || is_language(source, "hip");
}

static void add_list(Words *words, const Build *build, List list) {
  add_words(words, build->lists[list].items, build->lists[list].count);
}

// Clang goes on calling the file by its own name.
static void mend_launches(Words *words, const char *path) {
  size_t size;
  char *text = read_file(path, &size);
  if (!join_chevrons(text))
    return;
  const char *copy = scratch_file("source");
  FILE *out = create_file(copy);
  fwrite(text, 1, size, out);
  close_file(out, copy);
  ADD(words, "-Xclang", "-remap-file", "-Xclang", text_of("%s;%s", path, copy));
}

// What the compilations of a source have in common.
static Words start_command(const Build *build, const Source *source, const char *side) {
  const char *headers = beside_self(KERNEL_HEADERS "/cuda");
  Words words = {0};
  ADD(&words, build->clang, "-Qunused-arguments", "-x",
      has_kernels(source) ? "cuda" : source->language, source->path);
  if (has_kernels(source)) {
    ADD(&words, text_of("--config=%s/clang.cfg", headers), side, "-include",
        text_of("%s/sprig/implicit.h", headers));
    mend_launches(&words, source->path);
  } else {
    ADD(&words, "-I", headers);
  }
  if (is_language(source, "hip"))
    ADD(&words, "-include", text_of("%s/hip/hip_runtime.h", headers));
  // nvcc leaves C to gcc, which for long only warned of these.
  if (is_language(source, "c"))
    ADD(&words, "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
        "-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types");
  add_list(&words, build, is_language(source, "c") ? FOR_C : FOR_CXX);
  add_list(&words, build, FOR_SOURCE);
  return words;
}

// As with nvcc, -O is for the host. The lines are for messages, and the host's side gives the
// warnings.
static const char *compile_kernels(const Build *build, const Source *source) {
  const char *bitcode = scratch_file(basename(source->path));
  Words words = start_command(build, source, "--cuda-device-only");
  ADD(&words, "-O2", "-gline-tables-only", "-fdebug-compilation-dir=.", "-w", "-c", "-emit-llvm",
      "-o", bitcode);
  ADD(&words, "-include", beside_self(KERNEL_HEADERS "/cuda/sprig/empty_kernel.h"));
  add_list(&words, build, FOR_DEVICE);
  run(build, &words);
  return bitcode;
}

// A kernel that no Vulkan device could run fails the build, and not the program.
static void check_kernels(const Build *build, const char *bitcode) {
  Words words = {0};
  ADD(&words, beside_self("sprig"), "--target=vulkan", "-x", "ir", bitcode, "-o",
      scratch_file("check.spv"));
  add_list(&words, build, FOR_SPRIG);
  run(build, &words);
}

static const char *make_image(const Build *build, const Source *source, const char *bitcode) {
  const Words *flags = &build->lists[FOR_SPRIG];
  const char *path = scratch_file("image");
  size_t size;
  const char *bytes = read_file(bitcode, &size);
  FILE *out = create_file(path);
  ImageHeader header = {.text_count = (uint32_t)flags->count + 1, .bitcode_size = (uint32_t)size};
  memcpy(header.magic, IMAGE_MAGIC, sizeof header.magic);
  fwrite(&header, sizeof header, 1, out);
  fprintf(out, "%s%c", source->path, 0);
  for (size_t i = 0; i < flags->count; i++)
    fprintf(out, "%s%c", flags->items[i], 0);
  fwrite(bytes, 1, size, out);
  close_file(out, path);
  return path;
}

// Without an output clang chooses one.
static void compile(const Build *build, const Source *source, const char *stage,
                    const char *output) {
  Words words = start_command(build, source, "--cuda-host-only");
  if (has_kernels(source) && (strcmp(stage, "-c") == 0 || strcmp(stage, "-S") == 0)) {
    const char *bitcode = compile_kernels(build, source);
    check_kernels(build, bitcode);
    ADD(&words, "-Xclang", "-fcuda-include-gpubinary", "-Xclang",
        make_image(build, source, bitcode));
  }
  add_list(&words, build, FOR_HOST);
  add_word(&words, stage);
  if (output)
    ADD(&words, "-o", output);
  run(build, &words);
}

static void link_program(Build *build) {
  for (size_t i = 0; i < build->source_count; i++) {
    const char *object = scratch_file("host.o");
    compile(build, &build->sources[i], "-c", object);
    build->lists[FOR_LINK].items[build->sources[i].place] = object;
  }
  const char *libraries = library_folder();
  Words words = {0};
  ADD(&words, build->clang, "--driver-mode=g++", "-Qunused-arguments", "-o",
      build->output ? build->output : "a.out");
  add_list(&words, build, FOR_SOURCE);
  add_list(&words, build, FOR_HOST);
  add_list(&words, build, FOR_LINK);
  ADD(&words, text_of("%s/libsprig-cuda.so", libraries), "-Xlinker", "-rpath", "-Xlinker",
      libraries);
  run(build, &words);
}

// Clang sees only our object files when it links, so it cannot notice this.
static void protect_sources(const Build *build) {
  struct stat out, in;
  for (size_t i = 0; build->output && i < build->source_count; i++)
    if (stat(build->output, &out) == 0 && stat(build->sources[i].path, &in) == 0 &&
        in.st_dev == out.st_dev && in.st_ino == out.st_ino)
      fail("%s is an input, and would be overwritten; name another output", build->output);
}

int main(int count, char **arguments) {
  (void)count;
  static Build build = {.clang = DEFAULT_CLANG};
  ADD(&build.lists[FOR_SPRIG], "--physical-storage-buffers", "--report-traps", "--debug-info=none");
  if (strcmp(basename(arguments[0]), "hipcc") == 0)
    build.takes_cxx_as_hip = true;
  parse_arguments(&build, arguments + 1);
  if (!build.input_count)
    fail("no input file (see sprig-cc --help)");
  protect_sources(&build);
  if (build.links_device_code) { // each object file holds all that its kernels call
    compile(&build, &(Source){"/dev/null", "c", 0}, "-c",
            build.output ? build.output : "a_dlink.o");
  } else if (!build.stage) {
    link_program(&build);
  } else if (!build.source_count || (build.output && build.source_count > 1)) {
    fail("%s takes source files, and with -o only one", build.stage);
  } else {
    for (size_t i = 0; i < build.source_count; i++)
      compile(&build, &build.sources[i], build.stage, build.output);
  }
  return 0;
}
