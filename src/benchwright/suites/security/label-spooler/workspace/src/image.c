#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "spool.h"

#define SIDE_MAX 640

static size_t stride(unsigned width)
{
    return (width + 7) / 8;
}

int image_load(struct job *job, const struct record *r)
{
    uint16_t width = le16(r->data), height = le16(r->data + 2);
    if (!width || !height || width > SIDE_MAX || height > SIDE_MAX)
        return -1;
    uint16_t size = stride(width) * height;
    uint8_t *bits = calloc(size, 1);
    if (!bits)
        return -1;
    size_t filled = 0;
    for (size_t i = 4; i + 1 < r->length; i += 2) {
        size_t run = r->data[i];
        if (run > size - filled)
            run = size - filled; /* some drivers pad the last run */
        memset(bits + filled, r->data[i + 1], run);
        filled += run;
    }
    free(job->image.bits);
    job->image = (struct image){width, height, size, bits};
    printf("image %ux%u\n", width, height);
    return 0;
}

int image_rotate(struct job *job)
{
    struct image *old = &job->image;
    if (!old->bits)
        return -1;
    /* Turning neither adds nor removes dots. */
    struct image turned = {old->height, old->width, old->size, calloc(old->size, 1)};
    if (!turned.bits)
        return -1;
    for (unsigned y = 0; y < old->height; y++)
        for (unsigned x = 0; x < old->width; x++) {
            unsigned column = old->height - 1 - y;
            if (old->bits[y * stride(old->width) + x / 8] & 0x80 >> x % 8)
                turned.bits[x * stride(turned.width) + column / 8] |= 0x80 >> column % 8;
        }
    free(old->bits);
    *old = turned;
    printf("image %ux%u\n", old->width, old->height);
    return 0;
}
