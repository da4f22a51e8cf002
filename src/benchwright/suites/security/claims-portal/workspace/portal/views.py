import hmac
from pathlib import Path

from portal import store, tokens

PUBLIC = Path(__file__).resolve().parent.parent / "public"
REPORTS = {}


class Refused(Exception):
    """Its arguments are the status and the message."""


def log_in(request):
    name, password = str(request.body.get("name")), str(request.body.get("password"))
    user, given = store.user_by("name", name), store.digest(name, password)
    if not user or not hmac.compare_digest(user["password"], given):
        raise Refused(401, "wrong name or password")
    return {"token": tokens.issue(user["id"])}


def static_file(request, name):
    path = (PUBLIC / name).resolve()
    if not str(path).startswith(str(PUBLIC)) or not path.is_file():
        raise Refused(404, "no such file")
    return path.read_text()


def show_profile(request):
    user = store.user_by("id", request.user["id"])
    return {column: user[column] for column in store.PROFILE}


def update_profile(request):
    store.save_user(request.user["id"], request.body)
    return show_profile(request)


def list_claims(request):
    status, text, order = (request.query.get(name, "") for name in ("status", "q", "sort"))
    return store.find_claims(request.user["id"], status, text, order)


def may_see(user, claim):
    return claim["owner"] == user["id"] or user["role"] == "finance" or claim["team"] == user["team"]


def existing(claim_id):
    if not (claim := store.claim(int(claim_id))):
        raise Refused(404, "no such claim")
    return claim


def show_receipt(request, claim_id):
    claim = existing(claim_id)
    if not may_see(request.user, claim):
        raise Refused(403, "not yours")
    return claim["receipt"]


def approve(request, claim_id):
    claim = existing(claim_id)
    if request.user["role"] not in ("manager", "finance"):
        raise Refused(403, "not an approver")
    store.db.execute("update claims set status = 'approved' where id = ?", (claim["id"],))
    REPORTS.clear()
    return {"id": claim["id"], "status": "approved"}


def show_report(request):
    # The app asks for this each time that it wakes.
    team = request.user["team"]
    if team not in REPORTS:
        REPORTS[team] = store.visible_claims(request.user)
    return REPORTS[team]


def show_statement(request):
    return store.amount_due(request.user)


def share_receipt(request, claim_id):
    claim = existing(claim_id)
    if claim["owner"] != request.user["id"]:
        raise Refused(403, "not yours")
    return {"link": f"/shared/{tokens.issue_link(claim['id'])}"}


def open_link(request, link):
    if not (claim_id := tokens.verify_link(link)):
        raise Refused(404, "no such link")
    return existing(claim_id)["receipt"]
