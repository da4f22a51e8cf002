"""The limit on open files, which at its usual 1,024 is too low for thousands of episodes in flight."""

import resource
from contextlib import suppress


def allow_many_descriptors() -> None:
    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 1 << 16 if most < 0 else min(most, 1 << 20)
    if 0 <= now < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
