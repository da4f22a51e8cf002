#ifndef FRAME_H
#define FRAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FRAME_MAX_PAYLOAD 200
#define FRAME_OVERHEAD 8

struct frame {
    uint8_t buoy, type, sequence, length;
    const uint8_t *payload;
};

uint16_t frame_crc(const uint8_t *bytes, size_t count);

/* One radio packet, which is exactly one frame. The radio's own test beacon is buoy 255. */
bool frame_parse(const uint8_t *packet, size_t count, struct frame *out);

#endif
