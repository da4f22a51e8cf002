#include "stream.h"

#include <string.h>

enum { RESTART = 0x7F, LAST_MK1 = 3, LAST_BUOY = 15 };
enum start { INVALID, INCOMPLETE, VALID };

static enum start judge(const uint8_t *b, size_t held)
{
    if (b[0] != 0xA5 || (held > 1 && b[1] != 0x5A))
        return INVALID;
    if ((held > 2 && b[2] > FRAME_MAX_PAYLOAD) || (held > 3 && b[3] > LAST_BUOY))
        return INVALID;
    if (held < FRAME_OVERHEAD || held < (size_t)b[2] + FRAME_OVERHEAD)
        return INCOMPLETE;
    const uint8_t *sent = b + 6 + b[2];
    uint16_t crc = frame_crc(b + 2, (size_t)b[2] + 4);
    bool may_swap = b[4] == RESTART && b[3] <= LAST_MK1;
    return crc == (sent[0] << 8 | sent[1]) || (may_swap && crc == (sent[1] << 8 | sent[0])) ? VALID : INVALID;
}

static void accept(struct stream *s)
{
    struct frame frame = {s->bytes[3], s->bytes[4], s->bytes[5], s->bytes[2], s->bytes + 6};
    bool restart = frame.type == RESTART, heard = s->last[frame.buoy].heard;
    uint8_t step = (uint8_t)(frame.sequence - s->last[frame.buoy].sequence);
    if (heard && step == 0 && (!restart || s->last[frame.buoy].restarted)) {
        s->stats.repeats++;
        return;
    }
    if (heard && !restart)
        s->stats.lost += step - 1u;
    s->last[frame.buoy].heard = true;
    s->last[frame.buoy].restarted = restart;
    s->last[frame.buoy].sequence = frame.sequence;
    s->stats.delivered++;
    s->handler(&frame, s->context);
}

static void drain(struct stream *s, bool idle)
{
    while (s->held) {
        enum start start = judge(s->bytes, s->held);
        if (start == INCOMPLETE && !idle)
            return;
        size_t used = 1;
        if (start == VALID) {
            used = (size_t)s->bytes[2] + FRAME_OVERHEAD;
            accept(s);
        } else {
            s->stats.noise++;
        }
        s->held -= used;
        memmove(s->bytes, s->bytes + used, s->held);
    }
}

void stream_init(struct stream *stream, stream_handler handler, void *context)
{
    *stream = (struct stream){.handler = handler, .context = context};
}

void stream_feed(struct stream *stream, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        stream->bytes[stream->held++] = bytes[i];
        drain(stream, false);
    }
}

void stream_idle(struct stream *stream)
{
    drain(stream, true);
}
