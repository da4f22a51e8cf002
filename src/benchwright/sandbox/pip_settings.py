"""The host's package index, proxy and certificate settings, as variables for building an environment."""

import configparser
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

_OPTIONS = (
    "index-url extra-index-url find-links no-index trusted-host cert proxy timeout default-timeout retries"
)
_CERTIFICATES = (
    "SSL_CERT_FILE SSL_CERT_DIR REQUESTS_CA_BUNDLE CURL_CA_BUNDLE NODE_EXTRA_CA_CERTS GIT_SSL_CAINFO"
)
_ROUTES = (
    "HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy NPM_CONFIG_REGISTRY npm_config_registry"
)
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")


def from_host() -> dict[str, str]:
    """May hold credentials, inside addresses."""
    variables = {option: f"PIP_{option.upper().replace('-', '_')}" for option in _OPTIONS.split()}
    settings = {variables[option]: value for option, value in _configured().items() if option in variables}
    for name in (*variables.values(), *_CERTIFICATES.split(), *_ROUTES.split()):
        if os.environ.get(name):
            settings[name] = os.environ[name]
    return settings | {"PIP_DISABLE_PIP_VERSION_CHECK": "1", "PIP_NO_INPUT": "1", "PIP_NO_CACHE_DIR": "1"}


def without_credentials(text: str) -> str:
    return _CREDENTIALS.sub("", text)


def local_paths(settings: dict[str, str]) -> list[Path]:
    """The certificates, wheel folders and indexes on this machine that the settings name."""
    paths = set()
    for word in " ".join(settings.values()).split():
        path = Path(word.removeprefix("file://"))
        if path.is_absolute() and path.exists():
            # An index's pages link to files beside its `simple` folder.
            paths.add(path.parent if path.name == "simple" else path)
    return sorted(paths)


def _configured() -> dict[str, str]:
    named = os.environ.get("PIP_CONFIG_FILE", "")
    if named == os.devnull:
        return {}
    shared = os.environ.get("XDG_CONFIG_DIRS", "/etc/xdg").split(":")
    own = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    folders = [*(f"{folder}/pip" for folder in shared), "/etc", "~/.pip", f"{own}/pip", sys.prefix]
    parser = configparser.RawConfigParser()
    for file in (*(os.path.expanduser(f"{folder}/pip.conf") for folder in folders), named):
        with suppress(configparser.Error, UnicodeError):
            parser.read(file)
    sections = [parser[name] for name in ("global", "install") if name in parser]
    return {key.replace("_", "-"): " ".join(part[key].split()) for part in sections for key in part}
