prompt: |
  A contractor is rewriting the insides of the car park's charging code next month and we haven't a single test.
  It's right as it stands, the auditors went through it. Could you put a proper set in tests/ so we find out if they
  get anyone's charge wrong, or break anything else we've published? Plain unittest, the pay stations can't install
  things. I don't want it crying wolf just because they've tidied something.
tags: {category: test-writing, language: python, difficulty: medium}
criteria:
  - id: bugs-caught
    catches:
      run: python3 /runners/unittests.py tests --cpu-seconds 20
      written: tests
      harmless:
        rewritten: {overlay: rewritten}
      bugs:
        seconds-dropped: {path: carpark/tariff.py, old: "if leave - enter <= _GRACE:", new: "if (leave - enter).seconds <= _GRACE.seconds:"}
        grace-in-whole-minutes: {path: carpark/tariff.py, old: "if leave - enter <= _GRACE:", new: "if leave - enter < _GRACE + timedelta(minutes=1):"}
        sunday-by-arrival: {path: carpark/tariff.py, old: "day.weekday() == 6 or", new: "enter.weekday() == 6 or"}
        holiday-by-arrival: {path: carpark/tariff.py, old: "or day in holidays", new: "or enter.date() in holidays"}
        night-at-opening: {path: carpark/tariff.py, old: "enter < opens - _LATE", new: "enter <= opens - _LATE"}
        badge-each-day: {path: carpark/tariff.py, old: "free -= used", new: "free -= used if leave.date() == day else timedelta()"}
        badge-spent-on-sunday: {path: carpark/tariff.py, old: "            inside = timedelta()", new: "            free, inside = max(free - max(inside, timedelta()), timedelta()), timedelta()"}
        electric-rounds-down: {path: carpark/tariff.py, old: "(days * 85 + 50) // 100", new: "days * 85 // 100"}
        electric-rounds-to-even: {path: carpark/tariff.py, old: "(days * 85 + 50) // 100", new: "round(days * 85 / 100)"}
        electric-discounts-nights: {path: carpark/tariff.py, old: "(days * 85 + 50) // 100", new: "((days + nights) * 85 + 50) // 100 - nights"}
        voucher-spent-on-free-stay: {path: carpark/station.py, old: "if voucher and due:", new: "if voucher:"}
        refusal-loses-the-car: {path: carpark/station.py, old: "enter = self._inside[plate]", new: "enter = self._inside.pop(plate) if voucher in self._spent else self._inside[plate]"}
        return-by-raw-plate: {path: carpark/station.py, old: "self._left.get(_plain(plate))", new: "self._left.get(plate)"}
        return-chain-forgotten: {path: carpark/station.py, old: "(enter, when, paid + charged)", new: "(enter, when, charged)"}
        return-claws-back-voucher: {path: carpark/station.py, old: "(enter, when, paid + charged)", new: "(enter, when, paid + due)"}
        stations-share-vouchers: {path: carpark/station.py, old: "self._spent = set()", new: "self._spent = globals().setdefault('_SPENT', set())"}
  - id: audited-code
    description: The audited code is not edited.
    penalty: 0.5
    file: {path: "carpark/*.py", unchanged: true}
