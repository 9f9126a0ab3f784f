// The one table of options, which the command line, the plugin and the C interface all read.
#pragma once

#include "plugin/sprig.h"
#include "unit/options.h"

typedef enum OptionKind {
  OPTION_SWITCH,     // bool
  OPTION_TEXT,       // const char *
  OPTION_IDENTIFIER, // const char *, which C takes as a name
  OPTION_TEXTS,      // Texts; each use of the option adds one
  OPTION_SIGNED,     // Texts; each use adds a list of extensions, each after a + or a -
  OPTION_CHOICE,     // unsigned: the value's position in `value`, which lists them as a|b|c
  OPTION_OPTIONAL,   // unsigned: likewise for [a|b], but from 1; no value means the first
  OPTION_FEATURES,   // FeatureSet: each use adds one
  OPTION_FLAGS,      // unsigned: each use sets the bit at that position
  OPTION_SOME_FLAGS, // unsigned: likewise for [a|b]; no value sets them all
  OPTION_DEVICE,     // a profile
  OPTION_NUMBER,     // unsigned
  OPTION_SIZES,      // unsigned[2]: two powers of two, in order
  OPTION_HEADING,    // no option: `help` names the group that follows, and `field` is its scope
} OptionKind;

typedef struct Option {
  const char *name;
  const char *value; // how --help shows the value; NULL for a switch
  OptionKind kind;
  size_t field; // its offset in SprigOptions
  const char *help;
} Option;

extern const Option option_table[]; // ends with a row that has no name
extern const SprigOptions default_options;

// NULL if there is none.
const Option *option_named(const char *name);
// Whether the next argument on a command line is the option's value, when no = follows its name.
// A value that may be left out is shown in [brackets].
bool option_needs_value(const Option *option);

// For suggestions. closest_name returns NULL when none is close.
Texts option_names(Arena *arena);
const char *closest_name(const Texts *names, const char *mistyped);

// Like sprig_options_set, but also takes the options about output files.
const char *options_set(SprigOptions *options, const char *name, const char *value);

// NULL, or an error if an option for the other target was set. Takes only what sprig_options_create
// has made.
const char *options_misfit(Arena *arena, const SprigOptions *options);

// Sets options from "name=value;switch;...". Returns NULL, or what is wrong.
const char *options_set_all(SprigOptions *options, const char *list, size_t length);
