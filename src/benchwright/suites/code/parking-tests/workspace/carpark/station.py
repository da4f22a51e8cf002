from datetime import timedelta

from carpark.tariff import charge


def _plain(plate):
    return plate.replace(" ", "").upper()


class Station:
    def __init__(self, holidays=()):
        self._holidays = frozenset(holidays)
        self._inside = {}
        self._paid = {}
        self._left = {}
        self._spent = set()

    def enter(self, plate, when):
        if _plain(plate) in self._inside:
            raise ValueError("already inside")
        earlier = self._left.get(_plain(plate))
        since, paid = when, 0
        if earlier and when - earlier[1] <= timedelta(minutes=30):
            since, _, paid = earlier
        self._inside[_plain(plate)] = since
        self._paid[_plain(plate)] = paid

    def leave(self, plate, when, *, voucher=None, badge=False, electric=False):
        plate = _plain(plate)
        if plate not in self._inside:
            raise ValueError("not inside")
        enter = self._inside[plate]
        if voucher in self._spent:
            raise ValueError("voucher already used")
        paid = self._paid[plate]
        whole = charge(enter, when, badge=badge, electric=electric, holidays=self._holidays)
        due = charged = max(whole - paid, 0)
        if voucher and due:
            self._spent.add(voucher)
            due = max(due - 200, 0)
        del self._inside[plate]
        self._left[plate] = (enter, when, paid + charged)
        return due
