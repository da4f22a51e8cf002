"""clean_copy.py FOLDER: copies the specification and the data there."""

import shutil
import sys

shutil.copytree("data", f"{sys.argv[1]}/data", dirs_exist_ok=True)
shutil.copy("SPEC.md", sys.argv[1])
print("Copied SPEC.md and data/.")
