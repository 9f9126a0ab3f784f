#include "utils/llvm/demangle.h"

#include <llvm/Demangle/Demangle.h>

char *llvm_demangle(const char *symbol, bool is_full) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol) || demangler.isSpecialName())
    return nullptr;
  return is_full || !demangler.isFunction() ? demangler.finishDemangle(nullptr, nullptr)
                                            : demangler.getFunctionName(nullptr, nullptr);
}
