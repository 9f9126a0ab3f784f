#include "runtime/dependencies.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

// The clock that files are stamped with.
Dependencies start_dependencies(void) {
  Dependencies none = {0};
  clock_gettime(CLOCK_REALTIME_COARSE, &none.start);
  return none;
}

// 0 if there is no such file. False if there is one that cannot be read.
static bool hash_file(const char *path, uint64_t *hash, struct stat *status) {
  *hash = 0;
  if (stat(path, status) || !S_ISREG(status->st_mode))
    return true;
  Text text = {0};
  bool is_read = !text_add_file(&text, path);
  *hash = hash_bytes(0, text_bytes(&text));
  free(text.data);
  return is_read && stat(path, status) == 0;
}

static void add_file(Dependencies *all, const char *path) {
  uint64_t hash;
  struct stat status;
  all->is_unsure |= !hash_file(path, &hash, &status);
  if (hash && status.st_ctim.tv_sec >= all->start.tv_sec)
    all->is_unsure |=
        status.st_ctim.tv_sec > all->start.tv_sec || status.st_ctim.tv_nsec >= all->start.tv_nsec;
  text_add(&all->list, path, strlen(path) + 1);
  text_add(&all->list, &hash, sizeof hash);
}

// The folder of a -I at this word, or NULL.
static const char *include_folder(char *const *word) {
  if (strncmp(*word, "-I", 2) != 0)
    return NULL;
  return (*word)[2] ? *word + 2 : word[1];
}

// A header would be hidden by a new one of its name in an earlier folder, so the absence of that
// one counts too. Each tail of the path is a name that it may have been included by.
static void add_header(Dependencies *all, char *const *words, const char *path) {
  add_file(all, path);
  for (char *const *word = words; *word; word++) {
    const char *folder = include_folder(word);
    for (const char *slash = path; folder && (slash = strchr(slash, '/')); slash++) {
      char rival[PATH_MAX];
      if (snprintf(rival, sizeof rival, "%s%s", folder, slash) < PATH_MAX)
        add_file(all, rival);
    }
  }
}

// Takes the next word of a rule for make, and undoes clang's escapes in it. Empty at the end.
static char *take_path(char **rule) {
  char *from = *rule;
  while (*from == ' ' || *from == '\n' || (from[0] == '\\' && from[1] == '\n'))
    from++;
  char *path = from, *to = from;
  for (; *from && *from != ' ' && *from != '\n'; *to++ = *from++)
    from += (from[0] == '\\' && (from[1] == ' ' || from[1] == '#')) ||
            (from[0] == '$' && from[1] == '$');
  *rule = from + (*from != '\0');
  *to = '\0';
  return path;
}

static bool is_in(const char *path, const char *folder) {
  return strstr(path, strrchr(folder, '/') + 1); // its name is unique, however the path is spelled
}

void add_dependencies(Dependencies *all, char *const *words, char *rule, const char *scratch) {
  struct stat status;
  // Any flag may name a file, as a further input does.
  for (char *const *word = words + 1; *word; word++) {
    const char *equals = strchr(*word, '='), *path = **word == '-' && equals ? equals + 1 : *word;
    if (!is_in(path, scratch) && stat(path, &status) == 0 && S_ISREG(status.st_mode))
      add_file(all, path);
  }
  for (const char *path; rule && *(path = take_path(&rule));)
    if (!is_in(path, scratch)) {
      all->is_unsure |= stat(path, &status) != 0;
      add_header(all, words, path);
    }
}

bool are_unchanged(Bytes list) {
  for (const char *path = list.data, *end = path + list.size; path < end;) {
    const char *recorded = path + strnlen(path, (size_t)(end - path)) + 1;
    uint64_t hash;
    if (end - recorded < (ptrdiff_t)sizeof hash || !hash_file(path, &hash, &(struct stat){0}) ||
        memcmp(recorded, &hash, sizeof hash) != 0)
      return false;
    path = recorded + sizeof hash;
  }
  return true;
}
