#include <stdlib.h>

#include "spool.h"

static struct font *font_find(struct job *job, uint8_t id)
{
    for (size_t i = 0; i < job->font_count; i++)
        if (job->fonts[i].id == id)
            return &job->fonts[i];
    return NULL;
}

int font_define(struct job *job, const struct record *r)
{
    struct font *font = font_find(job, r->data[0]);
    if (!r->data[1] || !r->data[2])
        return -1;
    if (!font) {
        if (job->font_count == job->font_room) {
            size_t room = job->font_room ? 2 * job->font_room : 6;
            struct font *grown = realloc(job->fonts, room * sizeof *grown);
            if (!grown)
                return -1;
            job->fonts = grown;
            job->font_room = room;
        }
        font = &job->fonts[job->font_count++];
    }
    /* Replaced in place, so that a selected font stays selected. */
    *font = (struct font){r->data[0], r->data[1], r->data[2]};
    return 0;
}

int font_select(struct job *job, const struct record *r)
{
    job->font = font_find(job, r->data[0]);
    return job->font ? 0 : -1;
}

unsigned font_width(const struct job *job, size_t glyphs)
{
    return glyphs * (job->font ? job->font->width : 8);
}
