// DWARF's constants, from LLVM's own list of them.
#pragma once

enum {
#define HANDLE_DW_TAG(id, name, ...) DW_TAG_##name = (id),
#define HANDLE_DW_ATE(id, name, ...) DW_ATE_##name = (id),
#define HANDLE_DW_LANG(id, name, ...) DW_LANG_##name = (id),
#define HANDLE_DW_OP(id, name, ...) DW_OP_##name = (id),
#include <llvm/BinaryFormat/Dwarf.def>
  DW_OP_LLVM_fragment = 0x1000, // in llvm/BinaryFormat/Dwarf.h
};
