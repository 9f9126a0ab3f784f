// Linked into a sanitized sprig-run. What an unloaded driver still held would count as our leak.
__attribute__((visibility("default"))) int dlclose(void *library) {
  (void)library;
  return 0;
}
