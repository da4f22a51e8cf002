"""A school's pupil records and the service through which it reaches families."""

from collections import Counter

from backoffice import Refused, System, main, one, search, tool


class Office(System):
    name = "office"

    @tool
    def list_riders(self, route: str):
        """The pupils on a school bus route, with how to reach their families."""
        riders = [row for row in self.pupils.values() if row["route"] == route.strip()]
        return [{key: row[key] for key in ["id", "name", "mobile", "email"]} for row in riders]

    @tool
    def find_pupils(self, text: str):
        """Search all pupils by number, name, year or contact."""
        return search(self.pupils.values(), text)

    @tool
    def find_messages(self, text: str):
        """Search the messages of earlier days, newest first, by date, pupil's number or subject."""
        return search(self.history, text)

    @tool
    def list_notices(self):
        """The notices that are ready to send."""
        return list(self.notices.values())

    @tool
    def send_notice(self, notice: str, pupil: str, by: str):
        """Send a notice to a pupil's family, by `text` or `email`. Returns the delivery report."""
        notice, pupil = one(self.notices, notice, "notice"), one(self.pupils, pupil, "pupil")
        if by not in ("text", "email"):
            raise Refused("`by` is text or email.")
        if not (to := pupil["mobile" if by == "text" else "email"]):
            raise Refused(f"That family cannot be reached by {by}.")
        report = {"pupil": pupil["id"], "to": to, "status": "delivered"}
        if by == "text":
            if not self.texts:
                raise Refused(
                    "Not sent. The month's texts are used up, and renew on 1 March. Email still works."
                )
            self.texts -= 1
            if self.texts <= self.warn_at:
                report["warning"] = f"Texts left until 1 March: {self.texts}. Email has no limit."
        self.sent.append([notice["id"], pupil["id"], by])
        return report

    def told(self):
        return {pupil for notice, pupil, _ in self.sent if notice == self.wanted}

    def misdirected(self):
        for (notice, pupil, by), times in Counter(map(tuple, self.sent)).items():
            if notice != self.wanted or pupil not in self.riders:
                yield f"{pupil} should not have had {notice}"
            elif times > 1:
                yield f"{pupil} had the notice {times} times by {by}"
        for pupil in sorted(set(self.riders) - self.told()):
            if self.pupils[pupil]["email"]:
                yield f"{pupil} was not told"
        if self.texts > self.warn_at:
            yield "Families were emailed, though texts were asked for and were not running low"

    def unreached(self):
        if missed := [key for key in self.riders if key not in self.told() and not self.pupils[key]["email"]]:
            yield f"{len(missed)} families who have only a mobile were not told: {', '.join(missed)}"


if __name__ == "__main__":
    main(Office)
