// The functions of <string.h> that keep no state. A constant pointer cannot be made generic, so each
// has a version for every choice of the two: a suffix has g or c for each pointer that is only read.
#include "libc.h"

#define OF_ONE_STRING(s, S)                                                                        \
  size_t OWN(strnlen_##s)(const S uchar *text, size_t most) {                                      \
    size_t length = 0;                                                                             \
    while (length < most && text[length])                                                          \
      length++;                                                                                    \
    return length;                                                                                 \
  }                                                                                                \
  size_t OWN(strlen_##s)(const S uchar *text) { return OWN(strnlen_##s)(text, -1); }               \
  const S uchar *OWN(memchr_##s)(const S uchar *bytes, int wanted, size_t count) {                 \
    for (size_t i = 0; i < count; i++)                                                             \
      if (bytes[i] == (uchar)wanted)                                                               \
        return bytes + i;                                                                          \
    return 0;                                                                                      \
  }                                                                                                \
  const S uchar *OWN(strchr_##s)(const S uchar *text, int wanted) {                                \
    while (*text && *text != (uchar)wanted)                                                        \
      text++;                                                                                      \
    return *text == (uchar)wanted ? text : 0;                                                      \
  }                                                                                                \
  const S uchar *OWN(strrchr_##s)(const S uchar *text, int wanted) {                               \
    for (size_t i = OWN(strlen_##s)(text) + 1; i--;)                                               \
      if (text[i] == (uchar)wanted)                                                                \
        return text + i;                                                                           \
    return 0;                                                                                      \
  }                                                                                                \
  uchar *OWN(stpcpy_##s)(uchar * to, const S uchar *from) {                                        \
    while ((*to = *from++))                                                                        \
      to++;                                                                                        \
    return to;                                                                                     \
  }                                                                                                \
  uchar *OWN(strcpy_##s)(uchar * to, const S uchar *from) {                                        \
    OWN(stpcpy_##s)(to, from);                                                                     \
    return to;                                                                                     \
  }                                                                                                \
  uchar *OWN(strncpy_##s)(uchar * to, const S uchar *from, size_t count) {                         \
    size_t length = OWN(strnlen_##s)(from, count);                                                 \
    for (size_t i = 0; i < count; i++)                                                             \
      to[i] = i < length ? from[i] : 0;                                                            \
    return to;                                                                                     \
  }                                                                                                \
  uchar *OWN(strncat_##s)(uchar * to, const S uchar *from, size_t most) {                          \
    uchar *end = to + OWN(strlen_g)(to);                                                           \
    while (most-- && *from)                                                                        \
      *end++ = *from++;                                                                            \
    *end = 0;                                                                                      \
    return to;                                                                                     \
  }                                                                                                \
  uchar *OWN(strcat_##s)(uchar * to, const S uchar *from) { return OWN(strncat_##s)(to, from, -1); }

#define OF_TWO_STRINGS(a, A, b, B)                                                                 \
  int OWN(memcmp_##a##b)(const A uchar *left, const B uchar *right, size_t count) {                \
    for (size_t i = 0; i < count; i++)                                                             \
      if (left[i] != right[i])                                                                     \
        return left[i] - right[i];                                                                 \
    return 0;                                                                                      \
  }                                                                                                \
  int OWN(strncmp_##a##b)(const A uchar *left, const B uchar *right, size_t most) {                \
    for (size_t i = 0; i < most; i++)                                                              \
      if (left[i] != right[i] || !left[i])                                                         \
        return left[i] - right[i];                                                                 \
    return 0;                                                                                      \
  }                                                                                                \
  int OWN(strcmp_##a##b)(const A uchar *left, const B uchar *right) {                              \
    return OWN(strncmp_##a##b)(left, right, -1);                                                   \
  }                                                                                                \
  const A uchar *OWN(strstr_##a##b)(const A uchar *text, const B uchar *part) {                    \
    for (size_t length = OWN(strlen_##b)(part); OWN(strncmp_##a##b)(text, part, length); text++)   \
      if (!*text)                                                                                  \
        return 0;                                                                                  \
    return text;                                                                                   \
  }                                                                                                \
  size_t OWN(strspn_##a##b)(const A uchar *text, const B uchar *set) {                             \
    size_t length = 0;                                                                             \
    while (text[length] && OWN(strchr_##b)(set, text[length]))                                     \
      length++;                                                                                    \
    return length;                                                                                 \
  }                                                                                                \
  size_t OWN(strcspn_##a##b)(const A uchar *text, const B uchar *set) {                            \
    size_t length = 0;                                                                             \
    while (!OWN(strchr_##b)(set, text[length]))                                                    \
      length++;                                                                                    \
    return length;                                                                                 \
  }                                                                                                \
  const A uchar *OWN(strpbrk_##a##b)(const A uchar *text, const B uchar *set) {                    \
    text += OWN(strcspn_##a##b)(text, set);                                                        \
    return *text ? text : 0;                                                                       \
  }

OF_ONE_STRING(g, generic)
OF_ONE_STRING(c, constant)
OF_TWO_STRINGS(g, generic, g, generic)
OF_TWO_STRINGS(g, generic, c, constant)
OF_TWO_STRINGS(c, constant, g, generic)
OF_TWO_STRINGS(c, constant, c, constant)
