"""Slips that a rewrite could make: name -> (lowest level, text, its replacement)."""

BACK = '                job.state = "waiting"\n'
PRIORITY = '        self._find(now, job, "waiting", "taken").priority = priority\n'
ADDED = '            new.state = "cancelled"\n'
DONE = 'all(self._jobs[name].state == "done" for name in job.after)'
LONG_QUEUE = "sum(other.state == 'waiting' for other in self._jobs.values()) > 128"

BUGS = {
    "ready-a-minute-late": (1, "job.not_before > now", "job.not_before >= now"),
    "lease-a-minute-longer": (1, "job.due <= now", "job.due < now"),
    "one-try-too-many": (1, "job.tries >= TRIES", "job.tries > TRIES"),
    "any-earlier-job-will-do": (2, DONE, "not job.after or " + DONE.replace("all(", "any(")),
    "cancelling-goes-one-step": (2, "gone.add(other)", "pass"),
    "comes-back-unpaused": (2, BACK, BACK + "                job.paused = False\n"),
    # These are right in short awkward histories and in long plain ones. They need one that is both.
    "long-queue-requeues-at-the-back": (
        3,
        BACK,
        BACK + f"                if {LONG_QUEUE}:\n                    job.number = len(self._jobs) - 0.5\n",
    ),
    "long-queue-resumes-on-new-priority": (
        3,
        PRIORITY,
        PRIORITY + f"        if {LONG_QUEUE}:\n            self._jobs[job].paused = False\n",
    ),
    "rebuilding-forgets-tries": (
        3,
        ADDED,
        ADDED
        + """        if len(self._jobs) % 128 == 0:
            for other in self._jobs.values():
                other.tries *= other.state != "waiting"
""",
    ),
    "archived-jobs-count-as-done": (
        3,
        'if any(self._jobs[name].state == "cancelled" for name in after):',
        """old = [name for name, other in self._jobs.items() if other.state in ("done", "cancelled")][:-200]
        new.after = [name for name in after if name not in old]
        if any(self._jobs[name].state == "cancelled" for name in new.after):""",
    ),
    "many-followers-skip-their-date": (
        3,
        '        self._find(now, job, "taken").state = "done"\n',
        """        self._find(now, job, "taken").state = "done"
        followers = [other for other in self._jobs.values() if job in other.after]
        for other in followers if len(followers) > 64 else []:
            other.not_before = 0
""",
    ),
    "mass-expiry-forgets-pauses": (
        3,
        "    def _expire(self, now):\n",
        """    def _expire(self, now):
        due = [job for job in self._jobs.values() if job.state == "taken" and job.due <= now]
        for job in due if len(due) > 64 else []:
            job.paused = False
""",
    ),
}
