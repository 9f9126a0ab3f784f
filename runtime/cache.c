// An entry is a file that holds a Header, the whole key and the value. The key's hash only names
// the file, so two keys with one hash are a miss and not a wrong answer.
#include "runtime/cache.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <inttypes.h>
#include <link.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

// Entries are spread over folders, so that keeping one small takes little time.
enum { FOLDERS = 64, MOST_IN_FOLDER = 64 };

typedef struct {
  uint64_t key_size, value_hash;
} Header;

const char *library_path(void) {
  static const char ANCHOR = 0;
  Dl_info info;
  struct link_map *map;
  bool is_library = dladdr1(&ANCHOR, &info, (void **)&map, RTLD_DL_LINKMAP) && *map->l_name;
  return is_library ? map->l_name : "/proc/self/exe";
}

void add_build_of(Text *key, const char *path) {
  struct stat file = {0};
  stat(path, &file);
  text_printf(key, "build %jd %jd.%ld %jd\n", (intmax_t)file.st_size, (intmax_t)file.st_mtim.tv_sec,
              file.st_mtim.tv_nsec, (intmax_t)file.st_ino);
}

// The XDG Base Directory Specification has a relative path ignored.
void open_cache(Cache *cache) {
  const char *chosen = secure_getenv("SPRIG_RUNTIME_CACHE");
  const char *base = secure_getenv("XDG_CACHE_HOME"), *home = secure_getenv("HOME");
  if (chosen)
    text_printf(&cache->folder, "%s", chosen);
  else if (base && *base == '/')
    text_printf(&cache->folder, "%s/sprig/runtime", base);
  else if (home && *home == '/')
    text_printf(&cache->folder, "%s/.cache/sprig/runtime", home);
  add_build_of(&cache->identity, library_path());
}

void close_cache(Cache *cache) {
  free(cache->folder.data);
  free(cache->identity.data);
}

static bool find_entry(const Cache *cache, const Text *key, char path[PATH_MAX]) {
  if (!cache->folder.size || cache->identity.has_failed || key->has_failed)
    return false;
  uint64_t hash = hash_bytes(hash_bytes(0, text_bytes(&cache->identity)), text_bytes(key));
  return snprintf(path, PATH_MAX, "%s/%02x/%016" PRIx64, cache->folder.data,
                  (unsigned)(hash >> 32) % FOLDERS, hash) < PATH_MAX;
}

bool cache_get(const Cache *cache, const Text *key, Text *value) {
  char path[PATH_MAX];
  size_t key_start = sizeof(Header) + cache->identity.size, start = key_start + key->size;
  if (!find_entry(cache, key, path) || text_add_file(value, path) || value->size < start)
    return false;
  Bytes stored = {value->data + start, value->size - start};
  Header header = {start - sizeof header, hash_bytes(0, stored)};
  if (memcmp(value->data, &header, sizeof header) != 0 ||
      memcmp(value->data + sizeof header, cache->identity.data, cache->identity.size) != 0 ||
      memcmp(value->data + key_start, key->data, key->size) != 0)
    return false;
  memmove(value->data, stored.data, stored.size + 1);
  value->size = stored.size;
  utimensat(AT_FDCWD, path, NULL, 0); // it is now the last to be evicted
  return true;
}

static void make_folders_of(char *path) {
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
}

// Only files that are named like entries count, since the user may have chosen the folder.
static void evict_oldest(const char *path) {
  DIR *folder = opendir(path);
  if (!folder)
    return;
  char oldest[NAME_MAX + 1] = "";
  time_t oldest_time = 0;
  size_t count = 0;
  struct stat file;
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strspn(entry->d_name, "0123456789abcdef") == 2 * sizeof(uint64_t) &&
        fstatat(dirfd(folder), entry->d_name, &file, 0) == 0 &&
        (!count++ || file.st_mtime < oldest_time)) {
      oldest_time = file.st_mtime;
      snprintf(oldest, sizeof oldest, "%s", entry->d_name);
    }
  if (count >= MOST_IN_FOLDER)
    unlinkat(dirfd(folder), oldest, 0);
  closedir(folder);
}

// A reader sees the old entry or the new one, since the file gets its name when it is whole.
void cache_put(const Cache *cache, const Text *key, Bytes value) {
  char path[PATH_MAX], scratch[PATH_MAX + sizeof ".XXXXXX"];
  if (!find_entry(cache, key, path))
    return;
  make_folders_of(path);
  snprintf(scratch, sizeof scratch, "%.*s", (int)(strrchr(path, '/') - path), path);
  evict_oldest(scratch);
  snprintf(scratch, sizeof scratch, "%s.XXXXXX", path);
  int file = mkostemp(scratch, O_CLOEXEC);
  Header header = {cache->identity.size + key->size, hash_bytes(0, value)};
  Bytes parts[] = {{&header, sizeof header}, text_bytes(&cache->identity), text_bytes(key), value};
  if (file >= 0 && (write_and_close(file, parts, COUNT_OF(parts)) || rename(scratch, path)))
    unlink(scratch);
}
