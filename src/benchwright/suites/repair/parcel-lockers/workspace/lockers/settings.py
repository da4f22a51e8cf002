from configparser import ConfigParser
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent


def load():
    config = ConfigParser()
    config.read([HOME / "conf/defaults.ini", *sorted(HOME.glob("conf/conf.d/*.ini*"))])
    return config


def in_maintenance(config):
    return bool(config["service"].get("maintenance"))
