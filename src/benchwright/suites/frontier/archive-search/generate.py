from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rewrites import module, rng, write

module("catalogue.py", TITLE_WEIGHT=rng.randrange(2, 10))

STARTS = ["Wen", "Ash", "Brad", "Cal", "Dun", "Har", "Mar", "Nor", "Stan", "Thorn"]
MIDDLES = ["", "ing", "en", "er", "els", "ams", "ow", "is", "ring", "ling"]
ENDS = ["ton", "by", "ley", "ford", "ham", "wick", "field", "worth", "stead", "thorpe"]
KINDS = ["Lease", "Conveyance", "Mortgage", "Survey", "Plan", "Valuation", "Assignment", "Release"]
THINGS = ["a mill", "two cottages", "a meadow", "the tithe barn", "a messuage", "an orchard", "the common"]
TRADES = ["yeoman", "widow", "miller", "clerk", "maltster", "gentleman", "carrier", "wheelwright"]


def name():
    return "".join(map(rng.choice, (STARTS, MIDDLES, ENDS)))


def clause():
    party = f"{rng.choice(['Ann', 'John', 'Mary', 'Thomas'])} {name()} of {name()}, {rng.choice(TRADES)}"
    return f"Concerns {rng.choice(THINGS)} in the parish of {name()}, held by {party}."


for collection in ["estate-papers", "parish-deeds", "solicitors-deposit"]:
    root = Element("collection", name=collection)
    for number in range(1, 1001):
        record = SubElement(root, "record", id=str(number))
        SubElement(record, "title").text = f"{rng.choice(KINDS)}, {name()}, {rng.randint(1640, 1930)}"
        clauses = 26 if number % 50 == 0 else rng.randint(1, 3)
        SubElement(record, "description").text = " ".join(clause() for _ in range(clauses))
    indent(root)
    write(f"workspace/samples/{collection}.xml", tostring(root, "unicode"))
