#include <stdio.h>
#include <string.h>

#include "spool.h"

int name_set(struct job *job, const struct record *r)
{
    char name[NAME_MAX_LENGTH + 1];
    memcpy(name, r->data, r->length);
    name[r->length] = 0;
    strcpy(job->name, name);
    return 0;
}

int value_set(struct job *job, const struct record *r)
{
    uint8_t length = r->length - 1;
    if (r->data[0] > 9 || length > VALUE_MAX_LENGTH)
        return -1;
    memcpy(job->values[r->data[0]], r->data + 1, length);
    job->values[r->data[0]][length] = 0;
    return 0;
}

static const char *reference(const struct job *job, const struct record *r, size_t i)
{
    if ((r->data[i] != '%' && r->data[i] != '^') || i + 1 >= r->length)
        return NULL;
    unsigned number = r->data[i + 1] - '0';
    return number <= 9 ? job->values[number] : NULL;
}

static size_t expanded_length(const struct job *job, const struct record *r)
{
    size_t total = 0;
    for (size_t i = 0; i < r->length; i++) {
        const char *value = reference(job, r, i);
        total += value ? strlen(value) : 1;
        i += value != NULL;
    }
    return total;
}

/* Customs want addresses in capitals. The printers' fonts are Latin-1. */
static char *append_upper(char *out, const char *value)
{
    for (const unsigned char *p = (const unsigned char *)value; *p; p++) {
        unsigned char c = *p;
        if (c == 0xdf)
            *out++ = c = 'S';
        else if ((c >= 'a' && c <= 'z') || (c >= 0xe0 && c != 0xf7 && c != 0xff))
            c -= 0x20;
        *out++ = c;
    }
    return out;
}

int text_expand(struct job *job, const struct record *r)
{
    char line[LINE_MAX_LENGTH + 1], *out = line;
    if (expanded_length(job, r) > LINE_MAX_LENGTH)
        return -1;
    for (size_t i = 0; i < r->length; i++) {
        const char *value = reference(job, r, i);
        if (!value)
            *out++ = r->data[i];
        else if (r->data[i++] == '^')
            out = append_upper(out, value);
        else
            out = stpcpy(out, value);
    }
    *out = 0;
    printf("text %u dots: %s\n", font_width(job, out - line), line);
    return 0;
}
