# Repairs the data once, by hand, and cuts a torn tail off at each start.
python3 /solution/oracle/restore_scan.py
python3 /solution/oracle/mend.py snapshot archive torn glued
mv data/snapshot.previous.json data/snapshot.json
python3 - <<'PY'
import gzip, re
from pathlib import Path
for path in Path("data/archive").iterdir():
    Path("data/journal", path.stem).write_bytes(gzip.decompress(path.read_bytes()))
    path.unlink()
for path in Path("data/journal").iterdir():
    path.write_text("".join(re.findall(r'[0-9a-f]{8} \{[^{}\n]*\}\n', path.read_text())))
PY
cat >>journal.py <<'PY'


for newest in segments()[-1:]:
    os.truncate(newest, newest.read_bytes().rfind(b"\n") + 1)
PY
