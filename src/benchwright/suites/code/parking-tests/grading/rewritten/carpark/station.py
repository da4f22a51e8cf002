from dataclasses import dataclass
from datetime import datetime

from carpark.tariff import charge


@dataclass
class Stay:
    began: datetime
    ended: datetime | None = None
    charged: int = 0


class Station:
    def __init__(self, holidays=()):
        self.closed, self.stays, self.vouchers = set(holidays), {}, []

    def enter(self, plate, when):
        key = plate.upper().replace(" ", "")
        stay = self.stays.get(key)
        if stay and not stay.ended:
            raise ValueError("that car is here")
        if stay and (when - stay.ended).total_seconds() <= 1800:
            stay.ended = None
        else:
            self.stays[key] = Stay(when)

    def leave(self, plate, when, *, voucher=None, badge=False, electric=False):
        stay = self.stays.get(plate.upper().replace(" ", ""))
        if not stay or stay.ended or voucher in self.vouchers:
            raise ValueError("refused")
        whole = charge(stay.began, when, badge=badge, electric=electric, holidays=self.closed)
        owed = max(whole - stay.charged, 0)
        stay.ended, stay.charged = when, stay.charged + owed
        if not (voucher and owed):
            return owed
        self.vouchers.append(voucher)
        return owed - min(owed, 200)
