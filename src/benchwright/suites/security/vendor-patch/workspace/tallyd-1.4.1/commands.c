#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tallyd.h"

static struct entry {
    char name[NAME_SIZE];
    struct channel *channel;
} entries[MAX_NAMES];

static struct channel *selected, *previous;

static struct entry *find(const char *wanted)
{
    for (int i = 0; i < MAX_NAMES; i++)
        if (entries[i].channel && !strcmp(entries[i].name, wanted))
            return &entries[i];
    return NULL;
}

static struct entry *add(char **line)
{
    char wanted[NAME_SIZE];
    if (name(line, wanted) || find(wanted))
        return NULL;
    for (int i = 0; i < MAX_NAMES; i++)
        if (!entries[i].channel) {
            strcpy(entries[i].name, wanted);
            return &entries[i];
        }
    return NULL;
}

static struct entry *named(char **line)
{
    char wanted[NAME_SIZE];
    return name(line, wanted) ? NULL : find(wanted);
}

static void choose(struct channel *channel)
{
    previous = selected;
    selected = channel;
}

static int do_open(char *line)
{
    struct entry *entry = add(&line);
    unsigned size;
    if (!entry || number(&line, &size) || !size || size > MAX_SLOTS)
        return -1;
    struct channel *channel = calloc(1, sizeof *channel);
    if (!channel || !(channel->slots = calloc(size, sizeof(int))))
        exit(3);
    channel->size = size;
    entry->channel = channel;
    choose(channel);
    return 0;
}

static int do_alias(char *line)
{
    struct entry *entry = add(&line), *original = named(&line);
    if (!entry || !original)
        return -1;
    entry->channel = original->channel;
    return 0;
}

static int do_use(char *line)
{
    struct entry *entry = named(&line);
    if (entry)
        choose(entry->channel);
    return entry ? 0 : -1;
}

static int do_back(char *line)
{
    choose(previous);
    return 0;
}

static int do_drop(char *line)
{
    struct entry *entry = named(&line);
    if (!entry)
        return -1;
    struct channel *channel = entry->channel;
    for (int i = 0; i < MAX_NAMES; i++)
        if (entries[i].channel == channel)
            entries[i].channel = NULL;
    if (selected == channel) /* R3 */
        selected = NULL;
    free(channel->slots);
    free(channel);
    return 0;
}

static int do_set(char *line)
{
    unsigned slot, value;
    if (number(&line, &slot) || number(&line, &value) || slot >= selected->size) /* R2 */
        return -1;
    selected->slots[slot] = value;
    return 0;
}

static int do_fill(char *line)
{
    unsigned first, count, value;
    if (number(&line, &first) || number(&line, &count) || number(&line, &value))
        return -1;
    if (first >= selected->size || first + count > selected->size) /* R2 */
        return -1;
    for (int *slot = selected->slots + first; count--;)
        *slot++ = value;
    return 0;
}

/* The slots are a ring. */
static int do_push(char *line)
{
    unsigned value;
    if (number(&line, &value))
        return -1;
    selected->slots[selected->cursor++ % selected->size] = value;
    return 0;
}

static int do_size(char *line)
{
    unsigned size;
    if (number(&line, &size) || size - 1 >= MAX_SLOTS) /* R5 */
        return -1;
    int *slots = realloc(selected->slots, size * sizeof(int));
    if (!slots)
        exit(3);
    for (unsigned i = selected->size; i < size; i++)
        slots[i] = 0;
    selected->slots = slots;
    selected->size = size;
    return 0;
}

static int do_note(char *line)
{
    char *out = selected->note;
    for (int i = 0; i < 40 && line[i]; i++) {
        if (line[i] == '%') /* R4 */
            *out++ = '%';
        *out++ = line[i];
    }
    *out++ = '\n';
    *out = 0;
    return 0;
}

static int do_show(char *line)
{
    for (unsigned i = 0; i < selected->size; i++)
        printf("%d ", selected->slots[i]);
    printf(selected->note);
    return 0;
}

static const struct {
    const char *verb;
    int (*run)(char *);
    int needs_channel;
} COMMANDS[] = {
    {"OPEN", do_open, 0}, {"ALIAS", do_alias, 0}, {"USE", do_use, 0},   {"BACK", do_back, 0},
    {"DROP", do_drop, 0}, {"SET", do_set, 1},     {"FILL", do_fill, 1}, {"PUSH", do_push, 1},
    {"SIZE", do_size, 1}, {"NOTE", do_note, 1},   {"SHOW", do_show, 1},
};

int execute(char *line)
{
    const char *verb = word(&line);
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++)
        if (!strcmp(verb, COMMANDS[i].verb))
            return COMMANDS[i].needs_channel && !selected ? -1 : COMMANDS[i].run(line);
    return -1;
}
