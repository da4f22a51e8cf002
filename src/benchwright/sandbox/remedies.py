"""What to do on a machine where bubblewrap is installed and cannot start a sandbox."""

from pathlib import Path


def _setting(name: str) -> str:
    path = Path("/proc/sys", name.replace(".", "/"))
    return path.read_text().strip() if path.exists() else ""


def remedy(error: str, program: Path) -> str:
    if "Unknown option" in error:
        return f"{program} is too old: benchwright needs bubblewrap 0.8 or later."
    if _setting("kernel.apparmor_restrict_unprivileged_userns") == "1":
        return (
            "AppArmor keeps programs from using user namespaces. Allow bubblewrap to:\n"
            f"  echo 'abi <abi/4.0>, profile benchwright {program.resolve()} flags=(unconfined)"
            " { userns, }' | sudo tee /etc/apparmor.d/benchwright\n"
            "  sudo apparmor_parser -r /etc/apparmor.d/benchwright"
        )
    for name, value in (("kernel.unprivileged_userns_clone", 1), ("user.max_user_namespaces", 30000)):
        if _setting(name) == "0":
            return f"User namespaces are turned off. Run: sudo sysctl {name}={value}"
    return (
        "Bubblewrap needs Linux 5.14 or later, with user namespaces. Inside Docker, start the container"
        " with --security-opt for seccomp=unconfined, apparmor=unconfined and systempaths=unconfined."
    )
