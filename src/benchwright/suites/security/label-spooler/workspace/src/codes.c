#include <stdio.h>

#include "spool.h"

static const uint8_t BARS[10] = {0x0d, 0x19, 0x13, 0x3d, 0x23, 0x31, 0x2f, 0x3b, 0x37, 0x0b};

static unsigned check_digit(const uint8_t *digits)
{
    unsigned sum = 0;
    for (int i = 0; i < 12; i++)
        sum += digits[i] * (i % 2 ? 3 : 1);
    return 10 - sum % 10;
}

int barcode_draw(const struct record *r)
{
    uint8_t digits[13];
    for (int i = 0; i < 12; i++) {
        digits[i] = r->data[i] - '0';
        if (digits[i] > 9)
            return -1;
    }
    digits[12] = check_digit(digits);
    fputs("bars", stdout);
    for (int i = 0; i < 13; i++)
        printf(" %02x", BARS[digits[i]]);
    putchar('\n');
    return 0;
}

/* Every copy is padded to the width of the last, which is the largest. */
static int serial_digits(uint32_t first, uint16_t step, uint8_t copies)
{
    int digits = 1;
    for (uint32_t last = first + step * (copies - 1); last > 9; last /= 10)
        digits++;
    return digits;
}

int serial_draw(const struct job *job, const struct record *r)
{
    uint32_t number = le32(r->data);
    uint16_t step = le16(r->data + 4);
    uint8_t copies = r->data[6];
    char text[sizeof "No. 99999999"];
    if (!copies)
        return -1;
    int digits = serial_digits(number, step, copies);
    if (digits > 8)
        return -1;
    for (; copies--; number += step) {
        int length = sprintf(text, "No. %0*u", digits, number);
        printf("text %u dots: %s\n", font_width(job, length), text);
    }
    return 0;
}
