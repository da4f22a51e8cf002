from gym.contracts import is_member
from gym.freezes import is_frozen


def may_enter(member, members, day):
    return is_member(member, members, day) and not is_frozen(member, members, day)
