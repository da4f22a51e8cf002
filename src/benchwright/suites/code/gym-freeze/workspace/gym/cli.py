import argparse
import sys
from datetime import date

from gym import Refused, billing, contracts, door, exports, store


def parse(argv):
    parser = argparse.ArgumentParser(prog="gym")
    parser.add_argument("--data", default="members.json")
    parser.add_argument("--today", type=date.fromisoformat, default=date.today())
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("bill").add_argument("month")
    commands.add_parser("fobs")
    for name in ("door", "show", "notice"):
        commands.add_parser(name).add_argument("member")
    return parser.parse_args(argv)


def run(args):
    members = store.load(args.data)
    if args.command == "bill":
        debits = billing.debits(members, date.fromisoformat(args.month + "-01"))
        return [f"{who},{pence}" for who, pence in debits.items()]
    if args.command == "fobs":
        return exports.turnstile(members, args.today)
    if args.member not in members:
        raise Refused(f"no member {args.member}")
    member = members[args.member]
    if args.command == "door":
        return ["open" if door.may_enter(member, members, args.today) else "closed"]
    if args.command == "show":
        term = "none" if member.main else contracts.term_end(member)
        return [member.name, f"plan: {member.plan}", f"minimum term ends: {term}"]
    last = contracts.give_notice(member, args.today)
    store.save(args.data, members)
    return [str(last)]


def main(argv=None):
    try:
        for line in run(parse(argv)):
            print(line)
    except Refused as why:
        print(why, file=sys.stderr)
        return 1
    return 0
