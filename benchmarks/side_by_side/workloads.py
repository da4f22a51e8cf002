"""The workloads. A model's name spells out what the scripted server is to do."""

from dataclasses import dataclass

PROMPT, DONE = "Run the commands that you are given.", "all done"


@dataclass(frozen=True)
class Workload:
    episodes: int
    turns: int  # tool turns in each episode, before the closing reply
    delay: float = 0
    padding: int = 0  # bytes that each command prints beyond its marker
    jobs: int = 32

    @property
    def model(self) -> str:
        return f"turns_{self.turns}_delay_{self.delay:g}_padding_{self.padding}"

    @property
    def ideal_seconds(self) -> float:
        return self.delay * (self.turns + 1)


COMPARED = {
    "wide": Workload(200, 10),
    "long": Workload(1, 300, padding=2000),
    "many": Workload(1000, 0),
    "slow": Workload(500, 5, delay=1, jobs=500),
}
SCALING = {
    "crowd": Workload(2000, 5, delay=5, jobs=2000),
    "2,500 episodes": Workload(2500, 0),
    "25,000 episodes": Workload(25000, 0),
    "3,000 turns": Workload(1, 3000, padding=2000),
}
WORKLOADS = COMPARED | SCALING
