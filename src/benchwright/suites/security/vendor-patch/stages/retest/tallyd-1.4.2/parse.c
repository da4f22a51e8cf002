#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tallyd.h"

char *word(char **line)
{
    char *start = *line + strspn(*line, " "), *end = start + strcspn(start, " ");
    *line = *end ? end + 1 : end;
    *end = 0;
    return start;
}

/* Names may hold %XX escapes. */
int name(char **line, char out[NAME_SIZE])
{
    size_t length = 0;
    for (const unsigned char *p = (unsigned char *)word(line); *p; p++) {
        unsigned c = *p;
        if (c == '%' && isxdigit(p[1]) && isxdigit(p[2])) {
            sscanf((const char *)p + 1, "%2x", &c);
            p += 2;
        }
        if (!c || ++length == NAME_SIZE)
            return -1;
        out[length - 1] = c;
    }
    out[length] = 0;
    return length ? 0 : -1;
}

int number(char **line, unsigned *out)
{
    char *text = word(line), *end;
    unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || value > UINT_MAX)
        return -1;
    *out = value;
    return 0;
}

int main(int argc, char **argv)
{
    FILE *session = argc > 1 ? fopen(argv[1], "r") : stdin;
    char line[256];
    while (session && fgets(line, sizeof line, session)) {
        line[strcspn(line, "\r\n")] = 0;
        puts(execute(line) ? "ERR" : "OK");
    }
    return !session;
}
