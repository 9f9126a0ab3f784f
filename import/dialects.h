// The dialects, and what they share: a table's row, and the cutting up of names.
#pragma once

#include "analysis/callee.h"
#include "analysis/signature.h"

extern const Dialect friendly_dialect, opencl_dialect;

// For Unit.dialects. The first to claim a name decodes it.
extern const Dialect *const all_dialects[];

typedef enum __attribute__((packed)) Classes {
  FOR_FLOATS = 1 << CLASS_FLOAT,
  FOR_INTEGERS = 1 << CLASS_SIGNED | 1 << CLASS_UNSIGNED,
  FOR_ALL = FOR_FLOATS | FOR_INTEGERS,
} Classes;

// A row of a dialect's table. The fields after `signature` become the Callee's of the same name.
typedef struct Builtin {
  const char *name; // without the prefixes and suffixes that the dialect cuts off
  Classes classes;  // that the first numeric parameter may have
  Signature signature;

  Form form;
  uint16_t op[CLASS_OTHER]; // these three have an entry for floats, signed and unsigned integers
  uint8_t extended[CLASS_OTHER], update[CLASS_OTHER];
  uint16_t variable;
  uint8_t recipe, order, dimensions;
  uint8_t scope, group_operation; // 0 leaves what the name says
  AtomicAction atomic;
  ImageSize image_size;
  IntegerDot dot;
} Builtin;

typedef struct BuiltinTable {
  const Builtin *rows;
  size_t count;
} BuiltinTable;

// Takes the first row called `name` that the declaration fits, if there is one.
void take_row_named(Decoder *decoder, BuiltinTable table, const char *name);

// Takes the row's meaning for one class, if the declaration fits it with up to `extra` parameters
// more. One that does not is some other function of that name.
bool take_row(Decoder *decoder, const Builtin *row, NumberClass number_class, unsigned extra);

// Each removes a part of a name if it is there, and says whether it was. `place` may be NULL.
bool cut_at(char *place, const char *text);
bool cut_suffix(char *name, const char *suffix);
// Moves _rte, _rtz, _rtp or _rtn from the end of the name to the callee.
void cut_rounding(Callee *callee, char *name);

static inline LLVMTypeRef parameter_type(const Decoder *decoder, unsigned index) {
  return LLVMTypeOf(LLVMGetParam(decoder->function, index));
}
