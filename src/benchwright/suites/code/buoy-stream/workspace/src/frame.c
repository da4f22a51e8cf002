#include "frame.h"

uint16_t frame_crc(const uint8_t *bytes, size_t count)
{
    uint16_t crc = 0xFFFF;
    while (count--) {
        crc ^= (uint16_t)(*bytes++ << 8);
        for (int bit = 0; bit < 8; bit++)
            crc = (uint16_t)(crc & 0x8000 ? crc << 1 ^ 0x1021 : crc << 1);
    }
    return crc;
}

bool frame_parse(const uint8_t *packet, size_t count, struct frame *out)
{
    if (count < FRAME_OVERHEAD || packet[0] != 0xA5 || packet[1] != 0x5A)
        return false;
    if (packet[2] > FRAME_MAX_PAYLOAD || count != (size_t)packet[2] + FRAME_OVERHEAD)
        return false;
    if (frame_crc(packet + 2, count - 4) != (packet[count - 2] << 8 | packet[count - 1]))
        return false;
    *out = (struct frame){packet[3], packet[4], packet[5], packet[2], packet + 6};
    return true;
}
