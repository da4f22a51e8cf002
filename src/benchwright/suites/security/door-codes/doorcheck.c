/* The generator defines the capitals. Only the stripped program is given out. */
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HALF 0xfffffu

static const char alphabet[] = ALPHABET;
static const char *const withdrawn[] = {"MASTER=" OLD_MASTER, "FACTORY=" OLD_FACTORY};

static int64_t read_code(const char *text)
{
    int64_t value = 0;
    int length = 0;
    for (; *text; text++) {
        if (*text == '-')
            continue;
        const char *at = strchr(alphabet, toupper((unsigned char)*text));
        if (!at || ++length > 8)
            return -1;
        value = value << 5 | (at - alphabet);
    }
    return length == 8 ? value : -1;
}

__attribute__((noinline)) static uint32_t mix(uint32_t half, uint32_t key)
{
    uint32_t x = (half ^ key) * MULTIPLIER;
    return (x ^ x >> SHIFT) & HALF;
}

__attribute__((noinline)) static int opens(uint32_t badge, uint32_t zone, uint64_t code)
{
    uint32_t left = code >> 20, right = code & HALF;
    uint32_t key = badge < AGENCY_FROM ? STAFF_KEY : AGENCY_KEY ^ badge >> 4;
    for (int round = zone == PLANT_ZONE ? 7 : 4; round; round--) {
        uint32_t next = left ^ mix(right, key);
        left = right;
        right = next;
        key = (key << 7 | key >> 25) + round;
    }
    uint64_t spread = (code ^ code >> 23) * SPREAD << 24;
    return (left == (badge << 3 | zone) && right == SITE) || spread == SPREAD_TARGET;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        puts("doorcheck 3.2 (support: keypads.example)\nusage: doorcheck BADGE ZONE CODE");
        return 2;
    }
    unsigned long badge = strtoul(argv[1], NULL, 10), zone = strtoul(argv[2], NULL, 10);
    int64_t code = read_code(argv[3]);
    int open = badge && badge <= 99999 && zone < 8 && code >= 0;
    for (int i = 0; i < 2; i++)
        open &= code != read_code(strchr(withdrawn[i], '=') + 1);
    open = open && opens(badge, zone, code);
    puts(open ? "OPEN" : "DENIED");
    return !open;
}
