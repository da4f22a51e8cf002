"""The workshops' job queue. README.md says what it must do."""

from dataclasses import dataclass

LEASE = 30
TRIES = 3


class Refused(Exception):
    pass


@dataclass
class _Job:
    number: int
    priority: int
    not_before: int
    after: list
    state: str = "waiting"
    paused: bool = False
    tries: int = 0
    due: int = 0


class Queue:
    def __init__(self):
        self._jobs = {}

    def add(self, now, job, priority=0, not_before=0, after=()):
        self._expire(now)
        if job in self._jobs or any(name not in self._jobs for name in after):
            raise Refused(job)
        new = self._jobs[job] = _Job(len(self._jobs), priority, not_before, list(after))
        if any(self._jobs[name].state == "cancelled" for name in after):
            new.state = "cancelled"

    def take(self, now):
        self._expire(now)
        ready = [name for name, job in self._jobs.items() if self._ready(now, job)]
        if not ready:
            return None
        best = min(ready, key=lambda name: (-self._jobs[name].priority, self._jobs[name].number))
        job = self._jobs[best]
        job.state, job.tries, job.due = "taken", job.tries + 1, now + LEASE
        return best

    def finish(self, now, job):
        self._find(now, job, "taken").state = "done"

    def cancel(self, now, job):
        self._find(now, job, "waiting", "taken")
        self._drop(job)

    def prioritise(self, now, job, priority):
        self._find(now, job, "waiting", "taken").priority = priority

    def pause(self, now, job, paused=True):
        self._find(now, job, "waiting", "taken").paused = paused

    def status(self, now, job):
        return self._find(now, job, "waiting", "taken", "done", "cancelled").state

    def _find(self, now, name, *states):
        self._expire(now)
        if name not in self._jobs or self._jobs[name].state not in states:
            raise Refused(name)
        return self._jobs[name]

    def _ready(self, now, job):
        if job.state != "waiting" or job.paused or job.not_before > now:
            return False
        return all(self._jobs[name].state == "done" for name in job.after)

    def _expire(self, now):
        for name, job in self._jobs.items():
            if job.state == "taken" and job.due <= now:
                job.state = "waiting"
                if job.tries >= TRIES:
                    self._drop(name)

    def _drop(self, name):
        gone = {name}
        for other, job in self._jobs.items():
            if other == name or gone.intersection(job.after):
                job.state = "cancelled"
                gone.add(other)
