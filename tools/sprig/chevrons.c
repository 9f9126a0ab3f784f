#include "tools/sprig/chevrons.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static char *after(char *text, const char *end) {
  char *found = strstr(text, end);
  return found ? found + strlen(end) : text + strlen(text);
}

static char *after_quoted(char *text) {
  char *at = text + 1;
  while (*at && *at != *text && *at != '\n')
    at += *at == '\\' && at[1] ? 2 : 1;
  return at + (*at != '\0');
}

// `text` is at the quote of R"delimiter(...)delimiter".
static char *after_raw_string(char *text) {
  char end[32];
  snprintf(end, sizeof end, ")%.*s\"", (int)strcspn(text + 1, "("), text + 1);
  return after(text, end);
}

// A name, or a number such as 1'000.
static char *after_word(char *text) {
  char *at = text;
  while (isalnum((unsigned char)*at) || *at == '_' ||
         (*at == '\'' && isdigit((unsigned char)*text)))
    at++;
  if (*at == '"' && at[-1] == 'R')
    return after_raw_string(at);
  if (at - text != strlen("operator") || strncmp(text, "operator", strlen("operator")) != 0)
    return at;
  at += strspn(at, " \t");
  return at + strspn(at, "<>"); // as in operator<< <T>
}

static char *after_token(char *text) {
  if (*text == '/' && (text[1] == '/' || text[1] == '*'))
    return after(text + 2, text[1] == '/' ? "\n" : "*/");
  if (*text == '"' || *text == '\'')
    return after_quoted(text);
  return isalnum((unsigned char)*text) || *text == '_' ? after_word(text) : text + 1;
}

bool join_chevrons(char *text) {
  bool has_any = false, is_open = false;
  for (char *at = text; *at; at = after_token(at)) {
    if (*at != (is_open ? '>' : '<') || at[1] != *at)
      continue;
    char *third = at + 2 + strspn(at + 2, " \t");
    if (*third != *at)
      continue;
    has_any |= third != at + 2;
    *third = ' ';
    at[2] = *at;
    is_open = !is_open;
  }
  return has_any;
}
