#include "analysis/exact_marks.h"

#include "analysis/memory_classes.h"

static LLVMValueRef parameter_called(Arena *arena, LLVMValueRef kernel, const char *name) {
  Texts names = parameter_names(arena, kernel);
  for (uint32_t i = 0; i < names.count; i++)
    if ((*name && strcmp(names.items[i], name) == 0) ||
        strcmp(arena_printf(arena, "%u", i), name) == 0)
      return LLVMGetParam(kernel, i);
  return NULL;
}

// Returns NULL, or what is wrong.
static const char *mark_argument(Arena *arena, LLVMModuleRef module, const char *option,
                                 ExactMarks *marks) {
  const char *colon = strrchr(option, ':');
  if (!colon)
    return "it must have the form KERNEL:ARGUMENT";
  LLVMValueRef kernel = LLVMGetNamedFunctionWithLength(module, option, (size_t)(colon - option));
  if (!kernel || !is_kernel(kernel) || LLVMIsDeclaration(kernel))
    return "there is no such kernel";
  LLVMValueRef parameter = parameter_called(arena, kernel, colon + 1);
  if (!parameter)
    return "the kernel has no such argument; give its position, from 0, or a name that clang kept "
           "with -cl-kernel-arg-info";
  if (!leads_to_memory(LLVMTypeOf(parameter)))
    return "that argument is no buffer or image";
  vec_push(arena, &marks->marked, parameter);
  return NULL;
}

static bool is_mark(LLVMValueRef global) {
  static const char mark[] = "sprig.exact";
  LLVMValueRef text = LLVMGetInitializer(global);
  if (!text || !LLVMIsAConstantDataArray(text) || !LLVMIsConstantString(text))
    return false;
  size_t length;
  const char *bytes = LLVMGetAsString(text, &length);
  return length == sizeof mark && memcmp(bytes, mark, length) == 0;
}

static void mark_annotated(Arena *arena, LLVMValueRef subject, ExactMarks *marks) {
  while (LLVMIsAConstantExpr(subject))
    subject = LLVMGetOperand(subject, 0);
  vec_push(arena, &marks->marked, subject);
  for (unsigned i = 0; LLVMIsAFunction(subject) && i < LLVMCountParams(subject); i++)
    if (leads_to_memory(LLVMTypeOf(LLVMGetParam(subject, i))))
      vec_push(arena, &marks->marked, LLVMGetParam(subject, i));
}

// The annotation's text is the operand after the annotated value in llvm.var.annotation, in
// llvm.ptr.annotation and in each entry of llvm.global.annotations.
static void mark_annotations(Arena *arena, LLVMValueRef text, ExactMarks *marks) {
  Values texts = {0};
  vec_push(arena, &texts, text);
  while (texts.count) {
    text = vec_pop(&texts);
    each_use(use, text) {
      LLVMValueRef user = LLVMGetUser(use);
      if (LLVMIsAConstantExpr(user))
        vec_push(arena, &texts, user);
      else if ((LLVMIsAIntrinsicInst(user) || LLVMIsAConstantStruct(user)) &&
               LLVMGetNumOperands(user) > 1 && LLVMGetOperand(user, 1) == text)
        mark_annotated(arena, LLVMGetOperand(user, 0), marks);
    }
  }
}

ExactMarks find_exact_marks(Arena *arena, LLVMModuleRef module, const SprigOptions *options) {
  ExactMarks marks = {0};
  vec_each(option, &options->exact) {
    const char *wrong = mark_argument(arena, module, *option, &marks);
    if (wrong && !marks.error)
      marks.error = arena_printf(arena, "--exact=%s: %s", *option, wrong);
  }
  each_global(global, module)
    if (is_mark(global))
      mark_annotations(arena, global, &marks);
  return marks;
}
