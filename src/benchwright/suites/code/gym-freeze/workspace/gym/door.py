from gym.contracts import is_member


def may_enter(member, members, day):
    return is_member(member, members, day)
