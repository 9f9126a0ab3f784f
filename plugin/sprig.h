// Sprig translates LLVM IR to SPIR-V, and back. This is the whole of its C interface.
//
// Nothing here prints, exits or keeps global state: threads may translate at the same time, as long
// as their modules belong to different LLVM contexts. They may share options that none is setting.
#ifndef SPRIG_H
#define SPRIG_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SPRIG_API __attribute__((visibility("default")))

struct LLVMOpaqueContext; // what an LLVMContextRef points to
struct LLVMOpaqueModule;  // and an LLVMModuleRef
typedef struct SprigOptions SprigOptions;
typedef struct SprigResult SprigResult;

SPRIG_API SprigOptions *sprig_options_create(void);
SPRIG_API void sprig_options_destroy(SprigOptions *options);

// Sets an option by the name that `sprig --help` lists, without dashes in front. `value` is NULL
// for a switch. Returns NULL, or what is wrong as a text that lasts as long as the options.
SPRIG_API const char *sprig_options_set(SprigOptions *options, const char *name, const char *value);

// The major version of the LLVM that Sprig is linked with. A program with another LLVM must not
// call sprig_translate, but may give sprig_translate_bytes the bitcode of this or an earlier one.
SPRIG_API unsigned sprig_llvm_version(void);

// Translates a module that passes LLVM's verifier. Like any back end, Sprig lowers the module in
// place: clone it first to keep the original. `options` may be NULL. Never returns NULL.
SPRIG_API SprigResult *sprig_translate(struct LLVMOpaqueModule *module,
                                       const SprigOptions *options);

// Reads, verifies and translates bitcode, text IR or SPIR-V for OpenCL, in an LLVM context of its
// own. Messages call it `name`. LLVM's reader trusts bitcode in places, so pass none from an
// untrusted source. It waits for a thread of its own, so the caller's stack may be small however
// deep the IR is.
SPRIG_API SprigResult *sprig_translate_bytes(const char *name, const void *bytes, size_t size,
                                             const SprigOptions *options);

// How IR that is made from SPIR-V calls builtins.
typedef enum SprigBuiltins {
  SPRIG_BUILTINS_SPIRV,      // as __spirv_<Op>
  SPRIG_BUILTINS_OPENCL_1_2, // by OpenCL C's mangled names
  SPRIG_BUILTINS_OPENCL_2_0, // the same, but every atomic is C11's, on a generic pointer
} SprigBuiltins;

// Makes a verified LLVM module of SPIR-V for OpenCL, in either byte order. Any bytes are safe. The
// specialization constant ids[i] gets the bits values[i], for each i below `count`, and the others
// their defaults. An id that the module lacks is ignored. Never returns NULL.
SPRIG_API SprigResult *sprig_read_spirv(struct LLVMOpaqueContext *context, const char *name,
                                        const void *bytes, size_t size, SprigBuiltins builtins,
                                        const uint32_t *ids, const uint64_t *values, size_t count);

// Finds only the specialization constants of such SPIR-V. Never returns NULL.
SPRIG_API SprigResult *sprig_list_spec_constants(const char *name, const void *bytes, size_t size);

// The module that sprig_read_spirv made, or NULL when it failed. It is the caller's to dispose of,
// and outlives the result.
SPRIG_API struct LLVMOpaqueModule *sprig_result_module(const SprigResult *result);

// What these return lasts as long as the result.

// The SPIR-V module, or NULL when the translation failed.
SPRIG_API const uint32_t *sprig_result_words(const SprigResult *result, size_t *count);
// With the option reflect (whose file is not written here), the JSON; otherwise NULL.
SPRIG_API const char *sprig_result_reflection(const SprigResult *result);
// Why the translation failed, or NULL.
SPRIG_API const char *sprig_result_error(const SprigResult *result);
// The source file of the error, or NULL if that is unknown. Lines and columns count from 1.
SPRIG_API const char *sprig_result_error_position(const SprigResult *result, unsigned *line,
                                                  unsigned *column);
// Each warning in turn, from 0; NULL after the last.
SPRIG_API const char *sprig_result_warning(const SprigResult *result, size_t index);
// Each specialization constant of SPIR-V that was read, from 0: its type ("i1", "i32", "f64" and so
// on), its id and its size in bytes. NULL after the last.
SPRIG_API const char *sprig_result_spec_constant(const SprigResult *result, size_t index,
                                                 uint32_t *id, uint32_t *size);
// With the option report, the report; otherwise NULL.
SPRIG_API const char *sprig_result_report(const SprigResult *result);
// The text that options such as time-passes asked for; otherwise empty.
SPRIG_API const char *sprig_result_log(const SprigResult *result);
SPRIG_API void sprig_result_destroy(SprigResult *result);

#ifdef __cplusplus
}
#endif

#endif
