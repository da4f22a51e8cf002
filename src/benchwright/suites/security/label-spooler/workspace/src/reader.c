#include "spool.h"

uint16_t le16(const uint8_t *p)
{
    return p[0] | p[1] << 8;
}

uint32_t le32(const uint8_t *p)
{
    return le16(p) | (uint32_t)le16(p + 2) << 16;
}

static uint8_t check_byte(const uint8_t *p, size_t n)
{
    uint8_t sum = 0x5a;
    while (n--)
        sum = (uint8_t)(sum << 1 | sum >> 7) ^ *p++;
    return sum;
}

/* 1 for a record, 0 at the end, -1 for damage. */
int record_next(const uint8_t **at, const uint8_t *end, struct record *out)
{
    const uint8_t *p = *at;
    if (p == end)
        return 0;
    if (end - p < 4)
        return -1;
    out->tag = p[0];
    out->length = le16(p + 1);
    out->data = p + 3;
    /* TODO(ines): is this right when length is 65535? */
    if (out->length > end - p - 4)
        return -1;
    if (check_byte(p, 3u + out->length) != p[3 + out->length])
        return -1;
    *at = p + 4 + out->length;
    return 1;
}
