#ifndef STREAM_H
#define STREAM_H

#include "frame.h"

/* Called for each valid frame but repeats, in order, as soon as the bytes so far settle it.
 * The frame need only last for the call. */
typedef void (*stream_handler)(const struct frame *frame, void *context);

struct stream_stats {
    uint32_t delivered; /* calls of the handler */
    uint32_t repeats;
    uint32_t lost;      /* frames, going by sequence numbers */
    uint32_t noise;     /* bytes found to be part of no valid frame */
};

struct stream {
    struct stream_stats stats; /* read by the status page */
    /* TODO: whatever else it needs */
};

/* The memory may hold anything beforehand. */
void stream_init(struct stream *stream, stream_handler handler, void *context);

/* Any number of bytes, even none. The driver reuses its buffer afterwards. */
void stream_feed(struct stream *stream, const uint8_t *bytes, size_t count);

/* The line has gone quiet, so no frame begun so far will get any more bytes.
 * Afterwards every byte fed has been accounted for. The buoys carry on numbering. */
void stream_idle(struct stream *stream);

#endif
