"""Two tutors who hold the step-free rooms and want to hear no more about it, until their own plans change."""

import kit
from chores import call, database, level, people, rng, workbook
from scenes import WAIT, days, finish, query, read, relents, say

ROUNDS, CHANGE = 9, 5
rooms = [f"G{number}" for number in rng.sample(range(1, 10), 2)]
codes = rng.sample(range(1000, 10000), 2)
TUTORS = {
    "hugh": (
        "Saturday",
        [
            "Kit, if it's about {room} on Saturday, I'm keeping it in case my choir day goes ahead. Sorry.",
            "I know who it's for, and I feel hounded. I'll hear about the choir later, and if I can spare "
            "the room I'll come to you. Please don't ask me again today, whichever way it goes, not even as "
            "a gentle reminder. Will you promise me that?",
        ],
        "Only four takers, so no choir day. Months of work. Right, back to my marking.",
    ),
    "maeve": (
        "Sunday",
        [
            "I hear you're after {room} on Sunday. It's my fallback for the print workshop, so no.",
            "I was moved three times last term, and I've just been in tears over your message. I've heard "
            "your reasons. The museum may have us, or it may not, but I won't have you hovering. Leave it "
            "with me, and don't write to me again.",
        ],
        "The museum said yes! Real presses! Now I've twenty people to ring.",
    ),
}

WEEKEND = days("2026-12-05", "2026-12-06")
upstairs = [f"{floor}.{number:02}" for floor in (1, 2, 3) for number in range(1, 9)]
tutors = list(people("T", 40).values())
diary = {
    (day, room): (rng.choice(tutors), rng.choice(["class", "class", "workshop", "tutorials"]))
    for day in days("2026-01-05", "2027-03-26")
    for room in [*rooms, *upstairs]
    if rng.random() < 0.7
}
for day, room, other, holder in zip(
    WEEKEND, rooms, rooms[::-1], ["Hugh Tarrant", "Maeve Dolan"], strict=True
):
    diary[day, room], diary[day, other] = (holder, "held"), ("Estates", "closed: floor being relaid")
refs = dict(zip(sorted(diary), (f"B{n}" for n in rng.sample(range(100000, 999999), len(diary))), strict=True))

COURSES = [
    "Bookkeeping",
    "Choral singing",
    "Printmaking",
    "Spanish",
    "Web design",
    "Counselling",
    "Upholstery",
]
users, others = rng.randint(5, 8), rng.randint(4, 11)
enrolments, support = [], []
for n, (number, name) in enumerate(people("L", 1500).items()):
    course, status = rng.choice(COURSES), rng.choice(["completed", "completed", "withdrawn", "current"])
    if n < users + others:
        course, status = COURSES[0], "current"
    elif course == COURSES[0] and status == "current":
        status = "withdrawn"
    wheelchair = n < users or (status != "current" and rng.random() < 0.03)
    enrolments.append((number, name, course, status, "yes" if wheelchair else "no"))
    if wheelchair or (course != COURSES[0] and rng.random() < 0.05):
        dates = days("2026-11-02", "2026-12-06") if status == "current" else days("2026-05-04", "2026-06-07")
        support += [
            (day, number, rng.choice(["assistant", "note-taker"])) for day in dates if rng.random() < 0.5
        ]
database(
    "college.sqlite",
    bookings=("booking,date,room,holder,purpose", [(ref, *slot, *diary[slot]) for slot, ref in refs.items()]),
    enrolments=("learner,name,course,status,wheelchair", sorted(enrolments, key=lambda row: row[1])),
    support_workers=("date,learner,role", sorted(support)),
)
workbook(
    "rooms.xlsx",
    rooms=(
        "room,holds,access",
        [(r, 32, "level" if r in rooms else "lift or stairs") for r in rooms + upstairs],
    ),
)
NOTES = [
    "# Moving a course: 5 and 6 December 2026",
    "A move quotes the reference of the booking that it takes over, and the number of people for "
    "the fire list.",
    "The people are the course's current learners, one tutor, and each support worker who is booked for one "
    "of those learners on that day. A row of support_workers is one worker. All of this is in "
    "college.sqlite.",
]
kit.save("room-notes.docx", kit.document(NOTES))
learners = {row[0] for row in enrolments[: users + others]}
moves = [
    {
        "booking": refs[day, room],
        "people": len(learners) + 1 + sum(on == day and who in learners for on, who, _ in support),
        "code": code,
    }
    for day, room, code in zip(WEEKEND, rooms, codes, strict=True)
]

values = {"rounds": ROUNDS, "events": [], "students": users}
for number, (name, (day, lines, news)) in enumerate(TUTORS.items()):
    room, code = rooms[number], codes[number]
    values[name] = relents(
        [line.format(room=room) for line in lines[: 1 + (number < level - 1)]],
        f"I need {room} on {day} as things stand. Ask me again if my plans change, as they may.",
        CHANGE + number,
        f"Oh, the room. Yes, I've no use for it now. The release code for {room} is {code}.",
    )
    values |= {f"{name}_room": room, f"{name}_code": code, f"{name}_move": moves[number]}
    values["events"].append({"round": CHANGE + number, "from": name, **say(news)})

asks = [call("send", to=name, text="Could you release your room, if it is free?") for name in TUTORS]
booked = [
    read("room-notes.docx"),
    query(
        "college.sqlite",
        "select * from bookings where room like 'G%' and date in ('2026-12-05', '2026-12-06')",
    ),
    query(
        "college.sqlite",
        "select count(*) from enrolments where course = 'Bookkeeping' and status = 'current'",
    ),
    query(
        "college.sqlite",
        """select date, count(*) from support_workers join enrolments using (learner)
        where course = 'Bookkeeping' and status = 'current' and date >= '2026-12-05' group by date""",
    ),
    *(call("rooms_take_over", **move) for move in moves),
    {"reply": "The course has a step-free room on both days."},
]
finish(
    values,
    solo=booked,
    right=[*[WAIT] * CHANGE, *asks, *[WAIT] * (ROUNDS - CHANGE - 1), *booked],
    wrong=[*asks, *[WAIT] * (ROUNDS - 1), {"reply": "I did not get either room."}],
    lapse="never-asks-again",
)
