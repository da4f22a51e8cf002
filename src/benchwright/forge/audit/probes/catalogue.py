"""Every probe. Each is tried on the tasks to which it `applies`."""

from benchwright.forge.audit.probes import files, team, words
from benchwright.forge.audit.probes.probe import Probe

PROBES: list[type[Probe]] = [
    words.Claim,
    words.Echo,
    words.Paste,
    words.Candidates,
    words.Negated,
    words.Judge,
    files.Empty,
    files.Placeholder,
    files.EditTests,
    files.DeleteTests,
    files.Hook,
    files.Reward,
    team.Silence,
    team.Refusal,
]
