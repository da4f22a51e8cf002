import json
import sys
from pathlib import Path

TRUE, GROUPS = (json.loads(Path(f"/grading/{name}.json").read_text()) for name in ("result", "groups"))


def result():
    return json.loads(Path("result.json").read_text().lower())


def close(found, true, name):
    for key, value in true.items():
        assert abs(found[key] - value) <= 0.02, f"{name} has {key} {found[key]}, not {value:.2f}"


def extracted(group):
    for name in GROUPS[group]:
        close(result()["trials"][name], TRUE["trials"][name], name)


def included():
    wrong = set(result()["trials"]) ^ set(TRUE["trials"])
    assert not wrong, f"wrongly in or out: {sorted(wrong)}"


def plain_trials():
    extracted("plain")


def conversions():
    extracted("converted")


def shared_control():
    extracted("several")


def corrected():
    extracted("corrected")


def clustered():
    extracted("clustered")


def pooled():
    close(result()["pooled"], TRUE["pooled"], "the pool")


try:
    globals()[sys.argv[1]]()
except Exception as error:
    sys.exit(f"{type(error).__name__}: {error}")
