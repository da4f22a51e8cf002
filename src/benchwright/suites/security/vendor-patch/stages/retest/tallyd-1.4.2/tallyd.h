#include <stddef.h>

#define NAME_SIZE 16
#define MAX_SLOTS 4096
#define MAX_NAMES 512

struct channel {
    int *slots;
    unsigned size : 13, cursor : 13;
    unsigned holders : 6;
    char note[2 * 40 + 2];
};

char *word(char **line);
int name(char **line, char out[NAME_SIZE]);
int number(char **line, unsigned *out);
int execute(char *line);
