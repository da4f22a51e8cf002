#include <stddef.h>
#include <stdint.h>

#define NAME_MAX_LENGTH 23
#define VALUE_MAX_LENGTH 40
#define LINE_MAX_LENGTH 96

struct record {
    uint8_t tag;
    uint16_t length;
    const uint8_t *data;
};

struct font {
    uint8_t id, width, height;
};

struct image {
    uint16_t width, height;
    size_t size;
    uint8_t *bits;
};

struct job {
    char name[NAME_MAX_LENGTH + 1];
    char values[10][VALUE_MAX_LENGTH + 1];
    struct font *fonts, *font;
    size_t font_count, font_room;
    struct image image;
};

uint16_t le16(const uint8_t *p);
uint32_t le32(const uint8_t *p);
int record_next(const uint8_t **at, const uint8_t *end, struct record *out);

int font_define(struct job *job, const struct record *r);
int font_select(struct job *job, const struct record *r);
unsigned font_width(const struct job *job, size_t glyphs);

int name_set(struct job *job, const struct record *r);
int value_set(struct job *job, const struct record *r);
int text_expand(struct job *job, const struct record *r);

int image_load(struct job *job, const struct record *r);
int image_rotate(struct job *job);

int barcode_draw(const struct record *r);
int serial_draw(const struct job *job, const struct record *r);
