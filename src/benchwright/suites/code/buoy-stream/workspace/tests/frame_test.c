#include <assert.h>
#include <stdio.h>

#include "frame.h"

int main(void)
{
    assert(frame_crc((const uint8_t *)"123456789", 9) == 0x29B1);

    uint8_t packet[] = {0xA5, 0x5A, 1, 4, 1, 9, 77, 0, 0};
    uint16_t crc = frame_crc(packet + 2, 5);
    packet[7] = crc >> 8;
    packet[8] = crc & 0xFF;
    struct frame frame;
    assert(frame_parse(packet, sizeof packet, &frame) && frame.payload[0] == 77);
    assert(!frame_parse(packet, sizeof packet - 1, &frame));
    puts("ok");
}
