#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "spool.h"

#define JOB_MAX_BYTES 65536

static int dispatch(struct job *job, const struct record *r)
{
    switch (r->tag) {
    case 'N': return r->length <= NAME_MAX_LENGTH ? name_set(job, r) : -1;
    case 'F': return r->length == 3 ? font_define(job, r) : -1;
    case 'S': return r->length == 1 ? font_select(job, r) : -1;
    case 'V': return r->length >= 1 ? value_set(job, r) : -1;
    case 'T': return text_expand(job, r);
    case 'I': return r->length >= 4 ? image_load(job, r) : -1;
    case 'R': return image_rotate(job);
    case 'B': return r->length == 12 ? barcode_draw(r) : -1;
    case 'C': return r->length == 7 ? serial_draw(job, r) : -1;
    default: return 0; /* newer drivers send tags that we don't know */
    }
}

static void report(const struct job *job, unsigned records)
{
    char line[64];
    sprintf(line, "job %s: %u records", job->name, records);
    puts(line);
}

int main(int argc, char **argv)
{
    static uint8_t data[JOB_MAX_BYTES];
    static struct job job;
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("usage: spool JOB\n", stderr);
        return 2;
    }
    size_t size = fread(data, 1, sizeof data, file);
    fclose(file);
    if (size < 4 || memcmp(data, "LBL2", 4)) {
        fputs("not a job file\n", stderr);
        return 1;
    }

    const uint8_t *at = data + 4;
    struct record r;
    unsigned records = 0;
    int more;
    while ((more = record_next(&at, data + size, &r)) > 0 && dispatch(&job, &r) == 0)
        records++;
    if (more)
        fprintf(stderr, "record %u refused\n", records + 1);
    else
        report(&job, records);
    free(job.fonts);
    free(job.image.bits);
    return more != 0;
}
