#!/bin/sh
exec gcc -O1 -Wall -o spool src/*.c "$@"
