#!/bin/bash
# Fails if the front page links to a file that the build lacks.
status=0
for link in $(grep -o 'href="[^":]*"' "$1/index.html" | cut -d'"' -f2); do
    if [ ! -e "$1/$link" ]; then
        echo "dead link: $link"
        status=1
    fi
done
exit $status
