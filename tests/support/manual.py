"""The manual's examples, for tests to run."""

import re

from support.needs import REPOSITORY


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (REPOSITORY / "docs" / page).read_text())
