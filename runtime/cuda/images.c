// The kernels and variables of a program. Clang gives each object file a constructor that registers
// its image and their names. An image is translated for the device when it is first needed.
#include "runtime/cuda/context.h"
#include "runtime/cuda/image.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

// What clang passes to __cudaRegisterFatBinary.
typedef struct {
  uint32_t magic, version;
  const ImageHeader *header;
} Wrapper;

// A module lacks the variables that none of its kernels uses. A second one holds those.
typedef enum { KERNELS, UNUSED_VARIABLES, PART_COUNT } Part;

typedef struct Image {
  const ImageHeader *header;
  SprigModule *modules[PART_COUNT];
  cudaError_t errors[PART_COUNT]; // a module that failed is not tried again
  SLIST_HEAD(, Symbol) symbols;
  LIST_ENTRY(Image) link;
} Image;

// Files that instantiate one template share its stand-in, and each registers it.
typedef struct Symbol {
  const void *address;
  const char *name;
  Image *image;
  SprigKernel *kernel; // once it has been found
  struct Symbol *twin;
  SLIST_ENTRY(Symbol) link;
} Symbol;

static LIST_HEAD(, Image) images;
static void *symbols; // a search tree

static int compare(const void *left, const void *right) {
  uintptr_t a = (uintptr_t)((const Symbol *)left)->address,
            b = (uintptr_t)((const Symbol *)right)->address;
  return (a > b) - (a < b);
}

#pragma GCC visibility push(default)

Image *__cudaRegisterFatBinary(const Wrapper *wrapper) {
  Image *image = calloc(1, sizeof *image);
  if (!image)
    return NULL; // its symbols stay unknown, which a launch reports
  image->header = wrapper->header;
  pthread_mutex_lock(&context.lock);
  LIST_INSERT_HEAD(&images, image, link);
  pthread_mutex_unlock(&context.lock);
  return image;
}

void __cudaRegisterFatBinaryEnd(Image *image) { (void)image; }

// Clang passes more arguments to this and the next, which say nothing that we need.
void __cudaRegisterVar(Image *image, const void *address, const char *name) {
  Symbol *symbol = image ? malloc(sizeof *symbol) : NULL;
  if (!symbol)
    return;
  *symbol = (Symbol){.address = address, .name = name, .image = image};
  pthread_mutex_lock(&context.lock);
  SLIST_INSERT_HEAD(&image->symbols, symbol, link);
  Symbol **first = tsearch(symbol, &symbols, compare);
  if (first && *first != symbol) {
    symbol->twin = (*first)->twin;
    (*first)->twin = symbol;
  }
  pthread_mutex_unlock(&context.lock);
}

void __cudaRegisterFunction(Image *image, const void *address, const char *name) {
  __cudaRegisterVar(image, address, name);
}

static void remove_symbol(Symbol *symbol) {
  Symbol **first = tfind(symbol, &symbols, compare), **at = first;
  while (at && *at && *at != symbol)
    at = &(*at)->twin;
  if (at && at == first && !symbol->twin)
    tdelete(symbol, &symbols, compare);
  else if (at && *at)
    *at = symbol->twin;
  free(symbol);
}

void __cudaUnregisterFatBinary(Image *image) {
  if (!image)
    return;
  pthread_mutex_lock(&context.lock);
  for (Symbol *symbol; (symbol = SLIST_FIRST(&image->symbols));) {
    SLIST_REMOVE_HEAD(&image->symbols, link);
    remove_symbol(symbol);
  }
  for (Part part = 0; part < PART_COUNT; part++)
    sprig_module_destroy(image->modules[part]);
  LIST_REMOVE(image, link);
  free(image);
  pthread_mutex_unlock(&context.lock);
}

#pragma GCC visibility pop

void forget_modules(void) {
  Image *image;
  LIST_FOREACH(image, &images, link) {
    memset((void *)image->modules, 0, sizeof image->modules);
    memset(image->errors, 0, sizeof image->errors);
    Symbol *symbol;
    SLIST_FOREACH(symbol, &image->symbols, link)
    symbol->kernel = NULL;
  }
}

bool has_loaded_modules(void) {
  const Image *image;
  LIST_FOREACH(image, &images, link)
  if (image->modules[KERNELS])
    return true;
  return false;
}

static cudaError_t load(SprigDevice *device, Image *image, Part part) {
  ImageHeader header;
  memcpy(&header, image->header, sizeof header);
  if (memcmp(header.magic, IMAGE_MAGIC, sizeof header.magic) != 0) {
    fputs("sprig: error: a kernel was not compiled by sprig-cc\n", stderr);
    return cudaErrorInvalidKernelImage;
  }
  char heap[64], printed[64];
  snprintf(heap, sizeof heap, "--heap-size=%zu", context.limits[cudaLimitMallocHeapSize]);
  snprintf(printed, sizeof printed, "--printf-buffer-size=%zu",
           context.limits[cudaLimitPrintfFifoSize]);
  enum { OUR_FLAGS = 3 };
  const char **flags = (const char **)calloc(header.text_count + OUR_FLAGS, sizeof *flags);
  REQUIRE(flags, cudaErrorMemoryAllocation);
  size_t count = 0;
  flags[count++] = heap;
  flags[count++] = printed;
  if (part == UNUSED_VARIABLES)
    flags[count++] = "--variable-kernels";
  const char *at = (const char *)(image->header + 1);
  char name[FILENAME_MAX];
  snprintf(name, sizeof name, "%s.bc", at);
  for (uint32_t i = 0; i < header.text_count; i++, at += strlen(at) + 1)
    if (i)
      flags[count++] = at;
  const SprigError *error =
      sprig_module_load(device, name, at, header.bitcode_size,
                        &(SprigModuleOptions){.flags = flags}, &image->modules[part]);
  free((void *)flags);
  return reported(error, cudaErrorInvalidKernelImage);
}

static cudaError_t use_module(Image *image, Part part) {
  SprigDevice *device;
  TRY(use_device(&device));
  if (!image->modules[part] && !image->errors[part])
    image->errors[part] = load(device, image, part);
  REQUIRE(!image->errors[part], image->errors[part]);
  return cudaSuccess;
}

static Symbol *symbol_at(const void *address) {
  Symbol **found = tfind(&(Symbol){.address = address}, &symbols, compare);
  return found ? *found : NULL;
}

static cudaError_t look_up_kernel(const void *address, SprigKernel **kernel) {
  Symbol *symbol = symbol_at(address);
  REQUIRE(symbol, cudaErrorInvalidDeviceFunction);
  TRY(use_module(symbol->image, KERNELS));
  if (!symbol->kernel)
    TRY(reported(
        sprig_module_kernel(symbol->image->modules[KERNELS], symbol->name, &symbol->kernel),
        cudaErrorInvalidDeviceFunction));
  *kernel = symbol->kernel;
  return cudaSuccess;
}

static cudaError_t look_up_variable(const void *address, SprigPlace *place, size_t *size) {
  const Symbol *symbol = symbol_at(address);
  REQUIRE(symbol, cudaErrorInvalidSymbol);
  Image *image = symbol->image;
  TRY(use_module(image, KERNELS));
  const SprigError *error =
      sprig_module_variable(image->modules[KERNELS], symbol->name, place, size);
  if (!error || error->kind != SPRIG_ERROR_NOT_FOUND)
    return converted(error, cudaErrorInvalidSymbol);
  sprig_error_destroy(error);
  TRY(use_module(image, UNUSED_VARIABLES));
  return converted(
      sprig_module_variable(image->modules[UNUSED_VARIABLES], symbol->name, place, size),
      cudaErrorInvalidSymbol);
}

cudaError_t find_kernel(const void *symbol, SprigKernel **kernel) {
  return LOCKED(look_up_kernel(symbol, kernel));
}

cudaError_t find_variable(const void *symbol, SprigPlace *place, size_t *size) {
  return LOCKED(look_up_variable(symbol, place, size));
}
