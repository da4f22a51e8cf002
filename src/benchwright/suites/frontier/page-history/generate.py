from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rewrites import module, rng, write

module("wiki.py", TITLE_LENGTH=rng.randrange(40, 121))

PLACES = """Kitchen Laundry Lounge Garden Reception Bedroom Bathroom Office Minibus Stairwell Lift Store
Boiler Pantry Corridor Roof Salon Surgery Terrace Workshop"""
JOBS = """cleaning safety keys repairs rota supplies checks records visitors lighting heating waste alarms
training audits signs access budget contacts equipment"""
WHO = ["The duty manager", "Night staff", "The housekeeper", "A senior carer", "The caretaker"]
WHEN = ["each morning", "at handover", "every Friday", "once a month", "after any incident"]
titles = [f"{place} {job}" for place in PLACES.split() for job in JOBS.split()]


def line():
    topic = rng.choice(titles)
    topic = f"[[{topic}]]" if rng.random() < 0.1 else topic.lower()
    return f"* {rng.choice(WHO)} must {rng.choice(['review', 'sign off', 'log'])} {topic} {rng.choice(WHEN)}."


pages = {"Index": [f"* [[{title}]]" for title in titles[:300]]}
for number, title in enumerate(titles):
    length = 299 if number % 40 == 0 else rng.randint(8, 40)
    pages[title] = [line() for _ in range(length)] + ["Back to the [[Index]]."] * (number % 2)
root = Element("handbook")
for title, lines in pages.items():
    revision = 300 if len(lines) > 200 else rng.randint(1, 30)
    SubElement(root, "page", title=title, revision=str(revision)).text = "\n".join(lines)
indent(root)
write("workspace/samples/handbook.xml", tostring(root, "unicode"))
