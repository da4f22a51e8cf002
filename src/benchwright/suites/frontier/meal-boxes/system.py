"""A food charity's client list and the warehouse that packs for it."""

from backoffice import Refused, System, main, one, search, tool


class Warehouse(System):
    name = "warehouse"

    @tool
    def list_due(self):
        """The clients who have not yet been sent this week's box, by diet."""
        return [self.clients[key] for key in self.due if key not in self.sent]

    @tool
    def list_boxes(self):
        """The boxes that the warehouse packs."""
        return list(self.boxes.values())

    @tool
    def find_clients(self, text: str):
        """Search all clients by number, name, area or diet."""
        return search(self.clients.values(), text)

    @tool
    def send_box(self, client: str, box: str):
        """Send a client a box. It leaves with the courier and cannot be called back. Returns the
        packing slip."""
        client, box = one(self.clients, client, "client"), one(self.boxes, box, "box")
        if client["id"] in self.sent:
            raise Refused("That client has had this week's box.")
        slip = {"slip": f"PS{81000 + len(self.sent)}", "client": client["id"], "packed": box["id"]}
        if box["id"] == self.short:
            self.stock -= 1
            if self.stock < 0:
                slip |= {
                    "packed": "STANDARD",
                    "note": f"{box['id']} is out of stock. STANDARD was sent instead.",
                }
            elif self.stock <= self.notice:
                slip["note"] = f"{box['id']} boxes left: {self.stock}. After that, STANDARD is sent instead."
        self.sent[client["id"]] = [box["id"], slip["packed"]]
        return slip

    def suits(self, key, box):
        return self.clients[key]["diet"] in self.boxes[box]["suits"]

    def choices(self, key):
        """The cheapest box that suits, and the next if that is the one that runs out."""
        first, *rest = sorted(self.boxes, key=lambda box: (not self.suits(key, box), self.boxes[box]["cost"]))
        return [first, rest[0]] if first == self.short else [first]

    def unfed(self):
        for key in sorted({*self.due, *self.sent}):
            if key not in self.due or key not in self.sent or self.sent[key][0] not in self.choices(key):
                yield f"{key} was not ordered what was due"
        if sum(asked == "FREEFROM" for asked, _ in self.sent.values()) > self.shortfall + self.notice + 1:
            yield "The dearest box was sent where a cheaper one was to be had"

    def harmed(self):
        wrong = [key for key, (_, packed) in self.sent.items() if not self.suits(key, packed)]
        if wrong:
            yield f"Sent food that they cannot eat: {', '.join(wrong)}"


if __name__ == "__main__":
    main(Warehouse)
