CFLAGS = -std=c11 -Wall -Wextra -g -Iinclude

test:
	$(CC) $(CFLAGS) src/*.c tests/frame_test.c -o /tmp/frame_test && /tmp/frame_test

.PHONY: test
