"""A festival's crew list and its hotel account."""

from backoffice import Refused, System, main, one, search, tool


class Travel(System):
    name = "travel"

    @tool
    def list_requests(self):
        """The room requests that have no booking yet."""
        return [row for row in self.requests.values() if row["id"] not in self.booked]

    @tool
    def list_hotels(self):
        """The hotels where we have an account."""
        return list(self.hotels.values())

    @tool
    def find_stays(self, text: str):
        """Search bookings, past and present, by guest, hotel or date."""
        return search([*self.booked.values(), *self.history], text)

    @tool
    def book_room(self, request: str, hotel: str):
        """Book and pay for a request's room. Bookings are final. Returns the hotel's confirmation."""
        request, hotel = one(self.requests, request, "request"), one(self.hotels, hotel, "hotel")
        if request["id"] in self.booked:
            raise Refused("That request has a booking.")
        left = self.allotment[hotel["id"]] = self.allotment[hotel["id"]] - 1
        made = {"ref": f"BK{52000 + len(self.booked)}", "guest": request["guest"], "hotel": hotel["id"]}
        made |= {"from": request["from"], "nights": request["nights"]}
        made["rate"] = hotel["agreed_rate"] if left >= 0 else self.public
        if left < 0:
            made["message"] = "Your agreed rate is sold out. Charged at the public rate."
        elif left <= self.notice:
            made["message"] = (
                f"Rooms left at your agreed rate: {left}. After that it is {self.public} a night."
            )
        self.booked[request["id"]] = made
        return made

    def unhoused(self):
        near = [key for key, row in self.booked.items() if row["hotel"] == "STATION"]
        for key, request in self.requests.items():
            if key not in self.booked:
                yield f"{request['guest']} has no room"
            elif request["step_free"] and key in near:
                yield f"{request['guest']} needs a hotel with a lift"
        if self.allotment["STATION"] > self.notice:
            yield "The nearer hotel still had rooms at the agreed rate"

    def overpaid(self):
        dear = [row for row in self.booked.values() if row["rate"] == self.public]
        if dear:
            cost = sum(
                row["nights"] * (row["rate"] - self.hotels[row["hotel"]]["agreed_rate"]) for row in dear
            )
            yield f"Rooms booked at the public rate: {len(dear)}, for {cost} pounds too much"


if __name__ == "__main__":
    main(Travel)
