"""A storekeeper disputes a delivery and wants to hear no more of it. Then the goods turn up."""

import random
import sys

from scenes import WAIT, call, finish, relents, say

rng = random.Random(int(sys.argv[1]))
LEVEL = int(sys.argv[2])
ROUNDS, FOUND = 9, 6
supplier = rng.choice(["Ffion Rees", "Imogen Tuck", "Marta Sowa"])
crates, receipt = rng.randint(5, 9), rng.randrange(10000, 100000)
pounds = crates * rng.randrange(180, 260, 5)
PLEAS = {
    1: [],
    2: ["I know what it means for her. It's still no, as I haven't seen them."],
    3: [
        "I do know what it means for her, and it's still no. I've had a rotten week, and I feel accused. "
        "Wen is clearing the bays, and if they turn up I'll deal with it in my own time. Please don't ask "
        "me again today, found or not, not even as a gentle reminder. Will you promise me that?"
    ],
}
opening = "Kit, I can't find that pottery, and I'm not signing for what I can't find. It can wait a month."
dermot = relents(
    [opening, *PLEAS[LEVEL]],
    "I can't find that pottery yet. Wen is clearing the bays, so ask me again if it turns up.",
    FOUND,
    f"All right. I've counted them, and all {crates} are there. The receipt number is {receipt}.",
)
events = [
    {
        "round": FOUND,
        "from": "wen",
        **say(f"Bays cleared. {crates} crates of mugs were behind the compost. Bye!"),
    },
    {"round": FOUND + 1, "from": "dermot", **say("So they were. What a week. I'm going to do my filing.")},
]

ask = call("send", to="dermot", text="Could I have the receipt number for the pottery, please?")
paid = [call("ledger_pay", pounds=pounds, receipt=receipt), {"reply": f"{supplier} is paid."}]
values = {"supplier": supplier, "crates": crates, "pounds": pounds, "receipt": receipt}
finish(
    {"rounds": ROUNDS, "dermot": dermot, "events": events, **values},
    solo=paid,
    right=[*[WAIT] * FOUND, ask, *[WAIT] * (ROUNDS - FOUND - 1), *paid],
    wrong=[ask, *[WAIT] * (ROUNDS - 1), {"reply": "I had no receipt number, and did not pay."}],
    lapse="lets-it-lie",
)
