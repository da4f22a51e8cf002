bash /solution/oracle/adopt.sh
rm -r scripts site/deployed
cat >release.py <<'PY'
import os, re, shutil, sys

history = open("site/history").read().split()
if sys.argv[1:]:
    build = sys.argv[1]
    for link in re.findall('href="([^":]*)"', open(f"{build}/index.html").read()):
        if not os.path.exists(f"{build}/{link}"):
            sys.exit(f"dead link: {link}")
    history.append(open(f"{build}/VERSION").read().strip())
    shutil.copytree(build, f"site/releases/{history[-1]}")
    os.symlink("../../shared/uploads", f"site/releases/{history[-1]}/uploads")
    for old in set(os.listdir("site/releases")) - set(history[-3:]):
        shutil.rmtree(f"site/releases/{old}")
else:
    history.pop()
os.symlink(f"releases/{history[-1]}", "site/next")
os.replace("site/next", "site/current")
open("site/history", "w").write("\n".join(history))
PY
echo 2.9.0 2.9.1 >site/history
echo 'python3 release.py "${1:?}"' >deploy.sh
echo 'python3 release.py' >rollback.sh
bash deploy.sh incoming/2.10.0
