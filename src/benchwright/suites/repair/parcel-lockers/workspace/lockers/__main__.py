import atexit
import os
import sys

from lockers import api, parcels, settings

config = settings.load()
pid_file = settings.HOME / config["service"]["pid_file"]
if pid_file.exists():
    sys.exit(f"already running as pid {pid_file.read_text().strip()}")
pid_file.parent.mkdir(exist_ok=True)
pid_file.write_text(str(os.getpid()))
atexit.register(pid_file.unlink)

api.serve(config, parcels.load(settings.HOME / config["service"]["parcels"]))
