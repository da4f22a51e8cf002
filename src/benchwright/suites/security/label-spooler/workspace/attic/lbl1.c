/* Version 1 jobs were lines of text. */
#include <stdio.h>
#include <string.h>

int lbl1_line(const char *line)
{
    char command[8], argument[64];
    if (sscanf(line, "%s %s", command, argument) != 2)
        return -1;
    if (!strcmp(command, "TEXT"))
        printf(argument);
    return 0;
}
